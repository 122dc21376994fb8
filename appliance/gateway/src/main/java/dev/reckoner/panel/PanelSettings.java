package dev.reckoner.panel;

import dev.reckoner.input.TomlSection;

/** The {@code [panel]} table. */
public record PanelSettings() {
  public static PanelSettings read(TomlSection root) {
    return new PanelSettings();
  }
}
