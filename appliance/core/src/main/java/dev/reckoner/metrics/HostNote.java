package dev.reckoner.metrics;

import static dev.reckoner.metrics.Figure.Kind.TEXT;

/** What the box has to say in words about one host. Each is empty while there is nothing to say. */
public enum HostNote implements Figure {
  PROGRAM("The name that a frame host gave in its greeting"),
  RANGES("This host's `range_m` and those of each domain, such as `30000 m, air 80000 m`"),
  OWNSHIP("The entity or place that this host's ranges are taken from"),
  OWNSHIP_PROBLEM("Why a range or `nearest` has no live ownship, and what to do"),
  SEND_PROBLEM("Why datagrams are not reaching this DIS host"),
  UNMAPPED_TYPES(
      "Up to 64 entity types that this DIS host got, and that no `type_map` rule matched"),
  UNMAPPED_OWN_TYPES("The same for the types that it sent, and `own_type_map`");

  private final Meaning meaning;

  HostNote(String help) {
    meaning = new Meaning(TEXT, help);
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
