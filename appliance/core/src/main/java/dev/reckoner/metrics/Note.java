package dev.reckoner.metrics;

import static dev.reckoner.metrics.Figure.Kind.TEXT;

/** What the box has to say in words. Each is empty while there is nothing to say. */
public enum Note implements Figure {
  ID_CONFLICT("An ID that two simulators both keep sending, and both their addresses"),
  OTHER_BOX("The address of another box that serves the same host network, and how it showed"),
  LAN_SEND_PROBLEM("Why the hosts' own PDUs are not reaching the LAN, and what to do"),
  HOSTS_DEPARTED(
      "The hosts that said goodbye, or that a reload removed, in the last minute, with commas between");

  private final Meaning meaning;

  Note(String help) {
    meaning = new Meaning(TEXT, help);
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
