package dev.reckoner.telemetry;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.BadInputException;
import dev.reckoner.input.TomlSection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Certificates made as Mosquitto's manual makes them, against a broker that requires one. */
class TlsTest {
  @TempDir static Path folder;
  private static Mosquitto broker;

  @BeforeAll
  static void startBroker() throws Exception {
    broker = new Mosquitto(folder);
    for (String authority : List.of("ca", "stranger")) {
      openssl("ecparam -name prime256v1 -genkey -out %s.key".formatted(authority));
      openssl("req -x509 -key %1$s.key -subj /CN=%1$s -days 2 -out %1$s.crt".formatted(authority));
    }
    openssl("ecparam -name prime256v1 -genkey -out ec.key");
    openssl("genrsa -out pkcs8.key 2048");
    openssl("rsa -in pkcs8.key -traditional -out rsa.key");
    openssl("pkey -in pkcs8.key -aes256 -passout pass:word -out locked.key");
    Files.writeString(folder.resolve("names"), "subjectAltName=IP:127.0.0.1");
    for (String name : List.of("ec", "pkcs8", "rsa")) {
      openssl("req -new -key %1$s.key -subj /CN=%1$s -out %1$s.csr".formatted(name));
      openssl(
          "x509 -req -in %1$s.csr -CA ca.crt -CAkey ca.key -CAcreateserial -extfile names -days 2 -out %1$s.crt"
              .formatted(name));
    }
    broker.start(
        "cafile ca.crt",
        "certfile ec.crt",
        "keyfile ec.key",
        "require_certificate true",
        "use_identity_as_username true");
  }

  private static void openssl(String words) throws Exception {
    Mosquitto.run(folder, ("openssl " + words).split(" ", -1));
  }

  @AfterAll
  static void stopBroker() {
    if (broker != null) {
      broker.close();
    }
  }

  private static MqttSettings settings(String host, String ca, String certificate, String key)
      throws IOException {
    String toml =
        "[mqtt]\nbroker = 'ssl://%s:%d'\nca_file = '%s'\n".formatted(host, broker.port(), ca);
    if (certificate != null) {
      toml += "cert_file = '%s'\nkey_file = '%s'\n".formatted(certificate, key);
    }
    return MqttSettings.read(TomlSection.read(Files.writeString(folder.resolve("box.toml"), toml)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pkcs8", "rsa", "ec"})
  void publishesWithEachFormOfKey(String form) throws IOException {
    MqttSettings settings = settings("127.0.0.1", "ca.crt", form + ".crt", form + ".key");
    try (Subscriber subscriber = new Subscriber(settings, form)) {
      Publisher publisher = new Publisher(settings, form, null);
      subscriber.awaitStatus("online");
      publisher.close();
      subscriber.awaitStatus("offline");
    }
  }

  @Test
  void readsOneFileThatHoldsEverythingAsWindowsSavesIt() throws IOException {
    StringBuilder all = new StringBuilder("\uFEFFBag Attributes: none\n");
    for (String part : List.of("rsa.key", "rsa.crt", "ca.crt")) {
      all.append(Files.readString(folder.resolve(part)));
    }
    Files.writeString(folder.resolve("all.pem"), all.toString().replace("\n", "\r\n"));
    MqttSettings settings = settings("127.0.0.1", "all.pem", "all.pem", "all.pem");
    try (Publisher publisher = new Publisher(settings, "all", null)) {
      await().atMost(Mosquitto.PATIENCE).until(publisher::isConnected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, stranger.crt, ec.crt, ec.key, certificate is not trusted",
    "localhost, ca.crt, ec.crt, ec.key, No name matching localhost",
    "127.0.0.1, ca.crt, , , ''",
    "127.0.0.1, ca.crt, stranger.crt, stranger.key, ''"
  })
  void failsWhenEitherSideCannotProveItself(
      String host, String ca, String certificate, String key, String why) throws IOException {
    MqttSettings settings = settings(host, ca, certificate, key);
    assertThatThrownBy(() -> BrokerConnection.open(settings, "test", null))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(why);
    assertThatThrownBy(() -> PublishingConnection.open(settings, "test", null))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource({
    "ec.key, ec.crt, ec.key, mqtt.ca_file, holds no PEM certificate",
    "ca.crt, ec.crt, ec.crt, mqtt.key_file, holds no PEM key",
    "ca.crt, ec.crt, pkcs8.key, mqtt.key_file, not an EC key",
    "ca.crt, rsa.crt, locked.key, mqtt.key_file, the key is encrypted"
  })
  void namesTheFileThatIsWrong(
      String ca, String certificate, String key, String setting, String why) {
    assertThatThrownBy(() -> settings("127.0.0.1", ca, certificate, key))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(setting, why);
  }
}
