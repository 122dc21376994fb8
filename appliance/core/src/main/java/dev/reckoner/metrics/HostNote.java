package dev.reckoner.metrics;

import static dev.reckoner.metrics.Figure.Kind.TEXT;

/** What the box has to say in words about one host. Each is empty while there is nothing to say. */
public enum HostNote implements Figure {
  OWNSHIP("The entity or place that this host's ranges are taken from"),
  OWNSHIP_PROBLEM("Why a range or `nearest` has no live ownship, and what to do"),
  SEND_PROBLEM("Why datagrams are not reaching this DIS host");

  private final String help;

  HostNote(String help) {
    this.help = help;
  }

  @Override
  public Kind kind() {
    return TEXT;
  }

  @Override
  public String help() {
    return help;
  }
}
