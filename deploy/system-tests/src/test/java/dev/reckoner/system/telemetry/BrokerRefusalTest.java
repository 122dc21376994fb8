package dev.reckoner.system.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.config.MqttSettings;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.sim.watch.monitor.EmbeddedBroker;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.Mosquitto;
import dev.reckoner.telemetry.Subscriber;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real box and its doctor, against a broker that lets the user box-1 in and may take nothing. */
final class BrokerRefusalTest {
  private static final String USER = "box-1";
  private static final String MANUALS_ACL = "pattern write reckoner/%u/#\n";
  private static final String READ_ALL = "user box-1\ntopic read #\n";

  @TempDir Path folder;
  private Mosquitto broker;
  private MqttSettings login;

  private void startBroker(String acl, String... settings) throws Exception {
    Files.writeString(folder.resolve("acl"), acl);
    broker = new Mosquitto(folder);
    broker.startWithLogin(USER, "s3cret", "acl_file acl", String.join("\n", settings));
    Path password = Files.writeString(folder.resolve("password"), "s3cret");
    login = new MqttSettings(broker.url(), USER, password, null, null, null);
  }

  private void reloadAcl(String acl) throws Exception {
    Files.writeString(folder.resolve("acl"), acl);
    broker.signal("HUP");
  }

  @AfterEach
  void stopBroker() {
    if (broker != null) {
      broker.close();
    }
  }

  private String settings(String name) {
    return BoxProcess.LOOPBACK
        + "name = '%s'\nmqtt = { broker = '%s', username = '%s', password_file = '%s' }"
            .formatted(name, broker.url(), USER, login.passwordFile());
  }

  private static Map<String, Object> askDoctor(Path config) throws IOException {
    Process doctor =
        Jvm.command(List.of(), Reckoner.class, "doctor", "--json", "-c", config.toString())
            .redirectErrorStream(true)
            .start();
    List<String> lines = doctor.inputReader(StandardCharsets.UTF_8).lines().toList();
    return JSON.std.mapFrom(
        lines.stream().filter(line -> line.contains("\"broker\"")).findFirst().orElseThrow());
  }

  private static void assertDoctorFinds(Path config, String level, String detail)
      throws IOException {
    Map<String, Object> finding = askDoctor(config);
    assertThat(finding).containsEntry("level", level);
    assertThat(finding.get("detail").toString()).contains(detail);
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(Mosquitto.PATIENCE).untilAsserted(assertion);
  }

  private static void awaitRefusal(BoxProcess box, String why) {
    eventually(() -> assertThat(box.status().get("alarms").toString()).contains("mqtt_refused"));
    assertThat(box.status()).containsEntry("mqtt", "refused").containsEntry("mqtt_connections", 1);
    assertThat(box.status().get("mqtt_problem").toString()).contains(why);
    eventually(
        () ->
            assertThat(box.log())
                .anyMatch(
                    line -> line.contains("alarm mqtt_refused raised") && line.contains(why)));
  }

  @Test
  void aNameThatIsNotTheUserIsExplainedAndNoEventIsLostBeforeTheAclIsMended() throws Exception {
    startBroker(MANUALS_ACL + READ_ALL);
    try (Subscriber subscriber = new Subscriber(login, "raspberrypi");
        BoxProcess box = BoxProcess.start(settings("raspberrypi"))) {
      awaitRefusal(
          box,
          "the user box-1 write reckoner/raspberrypi/status; the likely cause is that `name` differs");
      assertDoctorFinds(box.configFile(), "problem", "`name` differs from mqtt.username");

      reloadAcl(READ_ALL + "topic write reckoner/raspberrypi/#\n");
      subscriber.awaitStatus("online");
      eventually(
          () ->
              assertThat(subscriber.objects(Topic.EVENTS))
                  .filteredOn("alarm", "mqtt_refused")
                  .extracting("state")
                  .containsExactly("raised", "cleared"));
      assertThat(box.status()).containsEntry("mqtt", "connected").containsEntry("mqtt_problem", "");
    }
  }

  @Test
  void theManualsWriteOnlyAclIsFineAndAChangeWhileConnectedIsNoticed() throws Exception {
    startBroker(MANUALS_ACL);
    try (BoxProcess box = BoxProcess.start(settings(USER))) {
      eventually(() -> assertThat(box.status()).containsEntry("mqtt_version", "5"));
      assertDoctorFinds(box.configFile(), "ok", "the box's topics");
      long uptimeS = box.figure("uptime_s");
      eventually(() -> assertThat(box.figure("uptime_s")).isGreaterThan(uptimeS + 1));
      assertThat(box.status()).containsEntry("mqtt", "connected");
      assertThat(box.log()).noneMatch(line -> line.contains("refuse"));

      reloadAcl(MANUALS_ACL + "pattern deny reckoner/%u/telemetry\n");
      awaitRefusal(box, "reckoner/box-1/telemetry");
      assertDoctorFinds(box.configFile(), "problem", "reckoner/box-1/telemetry");
    }
  }

  @Test
  void theDoctorPublishesNothingBesideARunningBox() throws Exception {
    startBroker(MANUALS_ACL + READ_ALL);
    List<String> heard = new CopyOnWriteArrayList<>();
    try (BrokerConnection listener = BrokerConnection.open(login, "listener", null)) {
      listener.subscribe("#", 1, (topic, payload) -> heard.add(topic));
      try (BoxProcess box = BoxProcess.start(settings(USER))) {
        eventually(() -> assertThat(heard).contains(Topic.STATUS.of(USER)));
        assertDoctorFinds(box.configFile(), "ok", "the box's topics");
        int before = heard.size();
        eventually(() -> assertThat(heard).hasSizeGreaterThan(before));
        assertThat(heard)
            .containsOnlyOnce(Topic.STATUS.of(USER))
            .isSubsetOf(Topic.STATUS.of(USER), Topic.TELEMETRY.of(USER), Topic.EVENTS.of(USER));
        assertThat(box.figure("mqtt_connections")).isOne();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"box-1, ok, the box's topics", "raspberrypi, problem, `name` differs"})
  void theDoctorTriesTheAclItselfWhenNoBoxRuns(String name, String level, String detail)
      throws Exception {
    startBroker(MANUALS_ACL);
    String toml = "admin.socket = '" + folder.resolve("admin") + "'\n" + settings(name);
    assertDoctorFinds(Files.writeString(folder.resolve("box.toml"), toml), level, detail);
  }

  @Test
  void telemetryOverTheBrokersSizeLimitIsExplained() throws Exception {
    startBroker(MANUALS_ACL, "message_size_limit 500");
    try (BoxProcess box = BoxProcess.start(settings(USER))) {
      eventually(
          () ->
              assertThat(box.log())
                  .anyMatch(
                      line ->
                          line.contains("telemetry; the likely cause is its message_size_limit")));
    }
  }

  @Test
  void theDoctorRepeatsAFailureThatOnlyTheRunningBoxMeets() throws Exception {
    startBroker(MANUALS_ACL);
    try (BoxProcess box =
        BoxProcess.start(settings(USER).replace("username = '", "username = 'not-"))) {
      eventually(() -> assertThat(box.status().get("mqtt_problem")).isNotEqualTo(""));
      box.writeConfig(settings(USER));
      assertDoctorFinds(box.configFile(), "problem", "the running box says: the broker refused");
    }
  }

  @Test
  void aBrokerWithoutMqtt5StillGetsTelemetry() throws IOException {
    try (EmbeddedBroker old = new EmbeddedBroker();
        Subscriber subscriber = new Subscriber(MqttSettings.of(old.url()), USER);
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + "name = '%s'\nmqtt.broker = '%s'".formatted(USER, old.url()))) {
      assertThat(subscriber.nextTelemetry())
          .containsEntry("mqtt", "connected")
          .containsEntry("mqtt_version", "3.1.1");
      assertDoctorFinds(box.configFile(), "ok", "unknown");
      assertThat(box.log())
          .noneMatch(line -> line.contains("WARN MQTT") || line.contains("refuse"));
    }
  }
}
