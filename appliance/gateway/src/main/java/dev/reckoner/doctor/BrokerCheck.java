package dev.reckoner.doctor;

import dev.reckoner.config.Config;
import dev.reckoner.config.MqttSettings;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.MqttState;
import dev.reckoner.telemetry.PublishingConnection;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Checks that the broker lets the box log in, and takes what it publishes. */
final class BrokerCheck {
  private static final String CHECK = "broker";

  private BrokerCheck() {}

  /** {@code status} is the running box's, or empty. */
  static Finding examine(Config config, Map<String, Object> status) {
    MqttSettings mqtt = config.mqtt();
    if (mqtt.broker() == null) {
      return Finding.skipped(CHECK, "none is configured");
    }
    // Under the box's own client ID, this would throw the box off the broker.
    String clientId = "doctor" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    try (PublishingConnection connection = PublishingConnection.open(mqtt, clientId, null)) {
      if (status.get(BoxFigure.MQTT_PROBLEM.key()) instanceof String why && !why.isEmpty()) {
        String detail = mqtt.url() + " accepts the login, but the running box says: " + why;
        return MqttState.REFUSED.isShownIn(status)
            ? refused(config, detail)
            : Finding.problem(
                CHECK,
                detail,
                "restart the box if [mqtt] has changed, and check that the user reckoner can read the files that it names");
      }
      if (!connection.hearsRefusals()) {
        return Finding.ok(
            CHECK,
            mqtt.url()
                + " accepts the login; whether it takes the box's topics is unknown, as it speaks only MQTT 3.1.1");
      }
      // A running box has tried the real topics, where a trial message would mislead subscribers.
      if (!MqttState.CONNECTED.isShownIn(status)
          || !config.name().equals(status.get(BoxFigure.NAME.key()))) {
        connection.publish(Topic.prefix(config.name()) + "doctor", new byte[0], false);
      }
      return Finding.ok(CHECK, mqtt.url() + " accepts the login and the box's topics");
    } catch (PublishingConnection.RefusedException e) {
      return refused(config, mqtt.url() + ": " + e.getMessage());
    } catch (IOException e) {
      return Finding.problem(
          CHECK,
          mqtt.url() + ": " + e.getMessage(),
          "check that the broker runs and can be reached, then the login and certificates in [mqtt]");
    }
  }

  private static Finding refused(Config config, String detail) {
    return Finding.problem(
        CHECK,
        detail,
        "set `name` to the box's user name at the broker and restart the box, or let that user write "
            + Topic.prefix(config.name())
            + "# in the broker's ACL");
  }
}
