package dev.reckoner.config;

import static java.util.Objects.requireNonNull;

import dev.reckoner.input.BadInputException;
import dev.reckoner.input.TextFiles;
import dev.reckoner.input.TomlSection;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [mqtt]} table. It holds no secret, only where to find one.
 *
 * @param broker as the user wrote it; null for no MQTT
 */
public record MqttSettings(
    @Nullable String broker,
    @Nullable String username,
    @Nullable Path passwordFile,
    @Nullable Path caFile,
    @Nullable Path certFile,
    @Nullable Path keyFile) {
  public static final String PASSWORD_VARIABLE = "RECKONER_MQTT_PASSWORD";

  private static final String WHERE_PASSWORDS_GO =
      "put the password in a password file, or in the environment as " + PASSWORD_VARIABLE;
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?:tcp|mqtt|(?<tls>ssl|mqtts))://(?<host>[a-z0-9.-]+|\\[[0-9a-f:.]+])(?::(?<port>\\d{1,5}))?/?");

  /** A broker that asks for no login. */
  public static MqttSettings of(String broker) {
    return new MqttSettings(broker, null, null, null, null, null);
  }

  public static MqttSettings read(TomlSection root) {
    TomlSection mqtt = root.section("mqtt");
    if (mqtt.has("password")) {
      throw mqtt.problem("password", "this file holds no secrets; " + WHERE_PASSWORDS_GO);
    }
    // The URL is checked afterwards, because a parser's refusal would quote it, password and all.
    return new MqttSettings(
            mqtt.optionalText("broker", String::strip).orElse(null),
            mqtt.optionalText("username", text -> text).orElse(null),
            file(mqtt, "password_file"),
            file(mqtt, "ca_file"),
            file(mqtt, "cert_file"),
            file(mqtt, "key_file"))
        .checked(mqtt::problem);
  }

  private static @Nullable Path file(TomlSection mqtt, String key) {
    return mqtt.optionalText(key, mqtt::resolve).orElse(null);
  }

  /** Returns these settings, or throws what {@code problem} makes of a key and its fault. */
  public MqttSettings checked(BiFunction<String, String, BadInputException> problem) {
    String brokerFault = broker == null ? null : brokerFault(broker);
    if (brokerFault != null) {
      throw problem.apply("broker", brokerFault);
    }
    if ((certFile == null) != (keyFile == null)) {
      throw problem.apply(
          certFile == null ? "cert_file" : "key_file",
          "missing; a certificate and its key go together");
    }
    if (passwordFile != null && username == null) {
      throw problem.apply("username", "missing; MQTT sends no password without one");
    }
    tryFile("password_file", passwordFile, MqttSettings::firstLine, problem);
    tryFile("ca_file", caFile, Pem::certificates, problem);
    tryFile("cert_file", certFile, Pem::certificates, problem);
    tryFile(
        "key_file",
        keyFile,
        file -> Pem.key(file, Pem.certificates(requireNonNull(certFile))[0]),
        problem);
    return this;
  }

  private @Nullable String brokerFault(String text) {
    if (text.contains("@")) {
      return "must not hold a user or password; " + WHERE_PASSWORDS_GO;
    }
    Matcher url = URL.matcher(text);
    if (!url.matches() || port(url) < 1 || port(url) > 0xFFFF) {
      return "expected tcp://HOST:PORT, or ssl://HOST:PORT for TLS";
    }
    return !isTls() && (caFile != null || certFile != null)
        ? "must start with ssl:// for certificates to be used"
        : null;
  }

  private interface FileCheck {
    Object read(Path file) throws IOException;
  }

  private static void tryFile(
      String key,
      @Nullable Path file,
      FileCheck reader,
      BiFunction<String, String, BadInputException> problem) {
    try {
      if (file != null) {
        reader.read(file);
      }
    } catch (AccessDeniedException e) {
      // Whoever asks for the status may be kept from the box's secrets. The box itself logs this.
    } catch (NoSuchFileException e) {
      // The name is left out, in case it is the secret itself, typed in the wrong place.
      throw problem.apply(key, "no such file");
    } catch (IOException e) {
      throw problem.apply(
          key, String.valueOf(BadInputException.forFile(requireNonNull(file), e).getMessage()));
    }
  }

  /** The broker as {@code tcp://HOST:PORT} or {@code ssl://HOST:PORT}. */
  public String url() {
    Matcher url = parsedUrl();
    return (isTls() ? "ssl://" : "tcp://") + url.group("host") + ":" + port(url);
  }

  public boolean isTls() {
    return parsedUrl().group("tls") != null;
  }

  private Matcher parsedUrl() {
    Matcher url = URL.matcher(requireNonNull(broker));
    if (!url.matches()) {
      throw new IllegalStateException("the broker's URL was not checked");
    }
    return url;
  }

  private static int port(Matcher url) {
    if (url.group("port") != null) {
      return Integer.parseInt(url.group("port"));
    }
    return url.group("tls") == null ? 1883 : 8883;
  }

  public @Nullable String password() throws IOException {
    return passwordFile == null ? System.getenv(PASSWORD_VARIABLE) : firstLine(passwordFile);
  }

  private static String firstLine(Path file) throws IOException {
    String line = TextFiles.readSmall(file).lines().findFirst().orElse("");
    if (line.isEmpty() || !line.equals(line.strip())) {
      throw new IOException("its first line must be the password, with no space before or after");
    }
    return line;
  }
}
