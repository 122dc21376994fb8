package dev.reckoner.inspect;

import java.util.List;
import java.util.regex.Pattern;

/** The names of the PDU types, as of DIS 7. */
public final class PduNames {
  /** In the order of their numbers, from 0. */
  private static final List<String> NAMES =
      Pattern.compile(",\\s")
          .splitAsStream(
              """
      Other, Entity State, Fire, Detonation, Collision, Service Request, Resupply Offer,
      Resupply Received, Resupply Cancel, Repair Complete, Repair Response, Create Entity,
      Remove Entity, Start/Resume, Stop/Freeze, Acknowledge, Action Request, Action Response,
      Data Query, Set Data, Data, Event Report, Comment, Electromagnetic Emission, Designator,
      Transmitter, Signal, Receiver, IFF, Underwater Acoustic, Supplemental Emission,
      Intercom Signal, Intercom Control, Aggregate State, IsGroupOf, Transfer Ownership, IsPartOf,
      Minefield State, Minefield Query, Minefield Data, Minefield Response NACK,
      Environmental Process, Gridded Data, Point Object State, Linear Object State,
      Areal Object State, TSPI, Appearance, Articulated Parts, LE Fire, LE Detonation,
      Create Entity-R, Remove Entity-R, Start/Resume-R, Stop/Freeze-R, Acknowledge-R,
      Action Request-R, Action Response-R, Data Query-R, Set Data-R, Data-R, Event Report-R,
      Comment-R, Record-R, Set Record-R, Record Query-R, Collision-Elastic, Entity State Update,
      Directed Energy Fire, Entity Damage Status, Information Operations Action,
      Information Operations Report, Attribute""")
          .toList();

  private PduNames() {}

  public static String of(int type) {
    return type < NAMES.size() ? NAMES.get(type) : "(not in the standard)";
  }
}
