package dev.reckoner.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.config.MqttSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps all that one box publishes. */
public final class Subscriber implements AutoCloseable {
  private final String box;
  private final BrokerConnection connection;
  private final List<Map.Entry<String, String>> messages = new CopyOnWriteArrayList<>();

  public Subscriber(MqttSettings broker, String box) throws IOException {
    this.box = box;
    connection = BrokerConnection.open(broker, UUID.randomUUID().toString(), null);
    connection.subscribe(
        "#",
        1,
        (topic, payload) ->
            messages.add(Map.entry(topic, new String(payload, StandardCharsets.UTF_8))));
  }

  public List<String> payloads(Topic topic) {
    return messages.stream()
        .filter(message -> message.getKey().equals(topic.of(box)))
        .map(Map.Entry::getValue)
        .toList();
  }

  public List<Map<String, Object>> objects(Topic topic) throws IOException {
    List<Map<String, Object>> objects = new ArrayList<>();
    for (String payload : payloads(topic)) {
      objects.add(JSON.std.mapFrom(payload));
    }
    return objects;
  }

  public void awaitStatus(String status) {
    await()
        .atMost(Mosquitto.PATIENCE)
        .untilAsserted(() -> assertThat(payloads(Topic.STATUS)).endsWith(status));
  }

  /** Waits for one more message of telemetry. */
  public Map<String, Object> nextTelemetry() throws IOException {
    int seen = payloads(Topic.TELEMETRY).size();
    await().atMost(Mosquitto.PATIENCE).until(() -> payloads(Topic.TELEMETRY).size() > seen);
    return objects(Topic.TELEMETRY).get(seen);
  }

  @Override
  public void close() {
    connection.close();
  }
}
