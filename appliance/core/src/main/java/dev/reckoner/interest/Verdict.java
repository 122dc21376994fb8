package dev.reckoner.interest;

/** Whether a host gets an entity, and if not, the rule that stops it. */
public enum Verdict {
  ABSENT("not in the table"),
  DELIVERED("delivered"),
  OWN("not sent back: it is this host's own"),
  OVERHEARD("not sent again: this host hears the broadcasts of the host that sends it"),
  EXERCISE("filtered by exercises"),
  PDU_TYPE("filtered by pdu_types"),
  FORCE("filtered by forces"),
  ENTITY_TYPE("filtered by entity_types"),
  SITE("filtered by sites"),
  APPLICATION("filtered by applications"),
  RANGE("filtered by range_m"),
  NEAREST("filtered by nearest"),
  SHED("shed: max_packets_per_second cannot carry its heartbeat");

  private final String words;

  Verdict(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }
}
