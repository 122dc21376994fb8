package dev.reckoner.telemetry;

import java.util.Locale;

/** A box's MQTT topics. */
public enum Topic {
  STATUS,
  TELEMETRY,
  EVENTS;

  public static final String ONLINE = "online";
  public static final String OFFLINE = "offline";

  /** The topic of the named box; or for "+", the filter for every box. */
  public String of(String box) {
    return prefix(box) + name().toLowerCase(Locale.ROOT);
  }

  /** What each topic of the named box starts with. */
  public static String prefix(String box) {
    return "reckoner/" + box + "/";
  }
}
