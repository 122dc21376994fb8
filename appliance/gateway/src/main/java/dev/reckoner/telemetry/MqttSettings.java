package dev.reckoner.telemetry;

import dev.reckoner.input.TomlSection;

/** The {@code [mqtt]} table. */
public record MqttSettings() {
  public static MqttSettings read(TomlSection root) {
    return new MqttSettings();
  }
}
