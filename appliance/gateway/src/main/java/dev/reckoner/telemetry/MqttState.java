package dev.reckoner.telemetry;

import java.util.Locale;
import java.util.Map;

/** The values of {@link BoxFigure#MQTT}. */
public enum MqttState {
  OFF,
  CONNECTING,
  CONNECTED,
  /** Connected, but the broker turned down the last message on one of the topics. */
  REFUSED;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isShownIn(Map<String, Object> status) {
    return key().equals(status.get(BoxFigure.MQTT.key()));
  }
}
