package dev.reckoner.system.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.config.MqttSettings;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.telemetry.Mosquitto;
import dev.reckoner.telemetry.Subscriber;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: signals, its log, and the classes that it loads. */
class BoxOverMqttTest {
  private static final String START = "name = 'b'\n" + BoxProcess.LOOPBACK + "[mqtt]\n";

  @TempDir Path folder;

  private static BoxProcess start(String mqtt, String... jvmOptions) throws IOException {
    return BoxProcess.start(START + mqtt, jvmOptions);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void offlineIsRetainedHoweverTheBoxEnds(boolean killed) throws IOException {
    try (Mosquitto broker = new Mosquitto(folder).start(Mosquitto.OPEN);
        Subscriber early = new Subscriber(MqttSettings.of(broker.url()), "b");
        BoxProcess box = start("broker = '" + broker.url() + "'")) {
      early.awaitStatus("online");
      if (killed) {
        box.process().destroyForcibly();
      } else {
        box.process().toHandle().destroy();
      }
      early.awaitStatus("offline");
      try (Subscriber late = new Subscriber(MqttSettings.of(broker.url()), "b")) {
        late.awaitStatus("offline");
      }
    }
  }

  @Test
  void aReloadAddsChangesAndRemovesTheBroker(@TempDir Path otherFolder) throws IOException {
    try (Mosquitto first = new Mosquitto(folder).start(Mosquitto.OPEN);
        Mosquitto second = new Mosquitto(otherFolder).start(Mosquitto.OPEN);
        Subscriber atFirst = new Subscriber(MqttSettings.of(first.url()), "b");
        Subscriber atSecond = new Subscriber(MqttSettings.of(second.url()), "b");
        BoxProcess box = start("")) {
      reload(box, "broker = '" + first.url() + "'");
      atFirst.awaitStatus("online");
      reload(box, "broker = '" + second.url() + "'");
      atFirst.awaitStatus("offline");
      atSecond.awaitStatus("online");
      reload(box, "broker = '" + second.url() + "'");
      assertThat(atSecond.nextTelemetry()).containsEntry("mqtt_connections", 2);
      reload(box, "");
      atSecond.awaitStatus("offline");
      assertThat(box.status()).containsEntry("mqtt", "off");
    }
  }

  private static void reload(BoxProcess box, String mqtt) throws IOException {
    box.writeConfig(START + mqtt);
    AdminClient.ask(box.adminSocket(), "reload", "");
  }

  @Test
  void aWrongPasswordIsExplainedAndNeverShown() throws Exception {
    Path password = Files.writeString(folder.resolve("password"), "wrong-s3cret\n");
    try (Mosquitto broker = new Mosquitto(folder).startWithLogin("b", "right-s3cret");
        BoxProcess box =
            start(
                "broker = '%s'\nusername = 'b'\npassword_file = '%s'"
                    .formatted(broker.url(), password))) {
      await()
          .atMost(Mosquitto.PATIENCE)
          .until(
              () -> box.log().toString().contains("the broker refused the user name or password"));
      Files.writeString(password, "right-s3cret\n");
      await().atMost(Mosquitto.PATIENCE).until(() -> box.status().get("mqtt").equals("connected"));
      assertThat(box.log() + " " + box.status()).doesNotContain("s3cret");
    }
  }

  @Test
  void thePasswordMayComeFromTheEnvironment() throws Exception {
    try (Mosquitto broker = new Mosquitto(folder).startWithLogin("b", "s3cret")) {
      Path config =
          Files.writeString(
              folder.resolve("box.toml"),
              BoxProcess.LOOPBACK
                  + "admin.socket = '%s'\nmqtt.broker = '%s'\nmqtt.username = 'b'"
                      .formatted(folder.resolve("admin"), broker.url()));
      Path log = folder.resolve("log");
      ProcessBuilder command =
          Jvm.command(List.of(), Reckoner.class, "run", "--config", config.toString());
      command.environment().put(MqttSettings.PASSWORD_VARIABLE, "s3cret");
      Process box = command.redirectError(log.toFile()).start();
      try {
        await()
            .atMost(Mosquitto.PATIENCE)
            .until(() -> Files.readString(log).contains("MQTT: connected"));
      } finally {
        box.destroyForcibly().waitFor();
      }
    }
  }

  @Test
  void withNoBrokerAlarmsAreLoggedAndNoMqttOrTlsIsLoaded() throws IOException {
    Path classes = folder.resolve("classes");
    try (BoxProcess box = start("", "-Xlog:class+load:file=" + classes)) {
      try (Socket host = new Socket()) {
        host.connect(box.address("frames"));
        while (box.figure("host.frames.packets") < 150) {
          assertThat(host.getInputStream().read(new byte[1 << 16])).isPositive();
        }
      }
      await()
          .atMost(Mosquitto.PATIENCE)
          .until(
              () ->
                  box.log()
                      .toString()
                      .contains("alarm lost_host raised: host frames has disconnected"));
      assertThat(box.status()).containsEntry("mqtt", "off");
      assertThat(Files.readString(classes))
          .contains("dev.reckoner.telemetry.Alarms")
          .doesNotContain("org.eclipse.paho", "javax.net.ssl", "sun.security.ssl");
    }
  }
}
