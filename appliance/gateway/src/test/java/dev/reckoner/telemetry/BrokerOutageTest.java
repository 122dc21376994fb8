package dev.reckoner.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.config.Config;
import dev.reckoner.config.MqttSettings;
import dev.reckoner.runtime.Gateway;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrokerOutageTest {
  private static final String BOX = "box-1";

  @TempDir Path folder;
  private Mosquitto broker;
  private Gateway gateway;
  private Telemetry telemetry;

  @BeforeEach
  void pickPort() throws IOException {
    broker = new Mosquitto(folder);
  }

  @AfterEach
  void stop() {
    if (telemetry != null) {
      telemetry.close();
      gateway.close();
    }
    if (broker != null) {
      broker.close();
    }
  }

  private void startBox() {
    gateway =
        Gateway.start(
            Config.parse(
                """
                name = "%s"
                lan.listen = "127.0.0.1:0"
                frames.listen = "127.0.0.1:0"
                mqtt.broker = "%s"
                """
                    .formatted(BOX, broker.url())));
    telemetry = Telemetry.start(gateway);
  }

  private Subscriber subscribe() throws IOException {
    return new Subscriber(MqttSettings.of(broker.url()), BOX);
  }

  private Map<String, Object> status() throws IOException {
    return JSON.std.mapFrom(telemetry.statusJson());
  }

  private void awaitText(BoxFigure figure, String part) {
    await()
        .atMost(Mosquitto.PATIENCE)
        .untilAsserted(() -> assertThat(status().get(figure.key()).toString()).contains(part));
  }

  @Test
  void findsABrokerThatStartsLateAndAgainAfterItRestarts() throws Exception {
    startBox();
    awaitText(BoxFigure.MQTT_PROBLEM, "refused");
    for (int run = 1; run <= 2; run++) {
      broker.start(Mosquitto.OPEN);
      try (Subscriber subscriber = subscribe()) {
        subscriber.awaitStatus("online");
        Map<String, Object> published = subscriber.nextTelemetry();
        assertThat(published)
            .containsEntry("name", BOX)
            .containsEntry("schema", 1)
            .containsEntry("mqtt_connections", run)
            .containsKeys(
                "entities",
                "pdus_received",
                "pdus_malformed",
                "kernel_drops",
                "frames",
                "frames_late")
            .containsOnlyKeys(status().keySet());
        assertThat(published.keySet()).allMatch(key -> FigureGroup.parse(key) != null);
        assertThat(published.values())
            .allMatch(value -> value instanceof Number || value instanceof String);
      }
      broker.close();
    }
  }

  @Test
  void framesGoOnAndAlarmsWaitWhileTheBrokerIsStalled() throws Exception {
    broker.start(Mosquitto.OPEN);
    startBox();
    try (Subscriber subscriber = subscribe()) {
      subscriber.nextTelemetry();
      broker.signal("STOP");
      telemetry.setPanelFault("no GPIO chip");
      awaitText(BoxFigure.ALARMS, "panel");
      assertThat(telemetry.hasFault()).isTrue();
      long frames = gateway.framesRun();
      awaitText(BoxFigure.MQTT_PROBLEM, "no answer");
      assertThat(gateway.framesRun()).isGreaterThan(frames);

      broker.signal("CONT");
      await()
          .atMost(Mosquitto.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(subscriber.objects(Topic.EVENTS))
                      .anySatisfy(
                          event ->
                              assertThat(event)
                                  .containsEntry("alarm", "panel")
                                  .containsEntry("state", "raised")
                                  .containsEntry("detail", "no GPIO chip")));
      subscriber.nextTelemetry();
      subscriber.awaitStatus("online");
    }
  }

  @Test
  void theNewestEventsUpToTheCapArriveInOrderAfterAnOutage() throws Exception {
    int extra = 10;
    List<String> events =
        IntStream.range(0, Publisher.MAX_WAITING_EVENTS + extra)
            .mapToObj(Integer::toString)
            .toList();
    // A wrong password keeps the box out while the subscriber gets in ahead of it.
    broker.startWithLogin("user", "right");
    Path boxPassword = Files.writeString(folder.resolve("box"), "wrong");
    Path ownPassword = Files.writeString(folder.resolve("own"), "right");
    try (Publisher publisher = new Publisher(login(boxPassword), BOX, null);
        Subscriber subscriber = new Subscriber(login(ownPassword), BOX)) {
      events.forEach(event -> publisher.offerEvent(event.getBytes(StandardCharsets.UTF_8)));
      Map<String, Object> status = new HashMap<>();
      publisher.copyTo(status);
      assertThat(status).containsEntry("events_dropped", (long) extra);

      Files.writeString(boxPassword, "\uFEFFright\r\n");
      await()
          .atMost(Mosquitto.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(subscriber.payloads(Topic.EVENTS))
                      .isEqualTo(events.subList(extra, events.size())));
    }
  }

  @Test
  void aBurstKeepsWithinTheBrokersLimitOfMessagesInFlight() throws Exception {
    broker.start(Mosquitto.OPEN, "max_inflight_messages 1");
    try (PublishingConnection connection =
        PublishingConnection.open(MqttSettings.of(broker.url()), "burst", null)) {
      assertThatCode(
              () -> {
                for (int i = 0; i < 2000; i++) {
                  connection.publish(Topic.EVENTS.of(BOX), new byte[0], false);
                }
              })
          .doesNotThrowAnyException();
    }
  }

  @Test
  void aPeerThatHangsUpAtOnceLeavesNoThreadBehind() throws Exception {
    try (ServerSocket peer = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      MqttSettings settings = MqttSettings.of("tcp://127.0.0.1:" + peer.getLocalPort());
      for (int attempt = 0; attempt < 5; attempt++) {
        CompletableFuture<?> refused =
            CompletableFuture.runAsync(
                () ->
                    assertThatThrownBy(
                            () -> PublishingConnection.open(settings, "hung-up-on", null))
                        .isInstanceOf(IOException.class));
        // Once for each version of MQTT.
        peer.accept().close();
        peer.accept().close();
        refused.join();
      }
    }
    await()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().contains("hung-up-on")));
  }

  private MqttSettings login(Path passwordFile) {
    return new MqttSettings(broker.url(), "user", passwordFile, null, null, null);
  }
}
