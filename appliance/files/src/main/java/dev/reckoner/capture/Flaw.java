package dev.reckoner.capture;

/** What a capture can hold that the user should hear of. Each is counted. */
public enum Flaw {
  SNAPPED("packets skipped because the snap length cut them short (capture with -s 0)"),
  UNSUPPORTED_LINK(
      "packets skipped because their link type is not Ethernet, Linux cooked, loopback or raw IP"),
  TUNNELLED("packets skipped because they are inside GRE, IP-in-IP, MPLS or PPPoE"),
  BAD_HEADER("packets skipped because their link, IP or UDP header is wrong"),
  INCOMPLETE(
      "datagrams skipped because IP fragments are missing (a capture filter on a port drops them)"),
  UNTIMED("datagrams with no usable time, given that of the one before"),
  OUT_OF_ORDER(
      "datagrams over 0.1 s out of order, given the time of the one before (reordercap sorts them)");

  final String description;

  Flaw(String description) {
    this.description = description;
  }
}
