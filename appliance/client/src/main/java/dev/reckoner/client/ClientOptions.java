package dev.reckoner.client;

import dev.reckoner.frame.Greeting;

/**
 * How a {@link FrameClient} connects. Start from {@link #DEFAULT}.
 *
 * @param compact whether poses travel as pieces, which spares the cable, or whole
 * @param rates whether entities have angular velocity, acceleration and age; needs compact poses
 * @param reconnect whether the client connects again by itself, in place of throwing
 * @param name by which the box knows a host that comes back; its first 32 bytes are sent
 */
public record ClientOptions(boolean compact, boolean rates, boolean reconnect, String name) {
  /** Compact poses without rates, no reconnecting, and the name of this program. */
  public static final ClientOptions DEFAULT = new ClientOptions(true, false, false, programName());

  public ClientOptions {
    if (rates && !compact) {
      throw new IllegalArgumentException("rates come only with compact poses");
    }
  }

  public ClientOptions withCompact(boolean compact) {
    return new ClientOptions(compact, rates, reconnect, name);
  }

  public ClientOptions withRates(boolean rates) {
    return new ClientOptions(compact, rates, reconnect, name);
  }

  public ClientOptions withReconnect(boolean reconnect) {
    return new ClientOptions(compact, rates, reconnect, name);
  }

  public ClientOptions withName(String name) {
    return new ClientOptions(compact, rates, reconnect, name);
  }

  Greeting.Detail detail() {
    if (!compact) {
      return Greeting.Detail.WHOLE;
    }
    return rates ? Greeting.Detail.COMPACT_WITH_RATES : Greeting.Detail.COMPACT;
  }

  /** The source file, jar or main class that was launched, without its folder or package. */
  private static String programName() {
    String launched =
        System.getProperty(
            "jdk.launcher.sourcefile",
            System.getProperty("sun.java.command", "java").replaceFirst(" .*", ""));
    String file = launched.replaceFirst(".*[/\\\\]", "");
    return file.matches(".*\\.(jar|java)") ? file : file.replaceFirst(".*\\.", "");
  }
}
