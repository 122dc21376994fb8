package dev.reckoner.metrics;

import static dev.reckoner.metrics.Figure.Kind.GAUGE;
import static dev.reckoner.metrics.Figure.Kind.TOTAL;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.Quirk;

/** The figures of the box as a whole. */
public enum CoreFigure implements Figure {
  ENTITIES(GAUGE, "Entities in the table"),
  ENTITIES_MAX(GAUGE, "Entities that the table can hold"),
  ENTITIES_HELD(GAUGE, "Entities held by a Stop/Freeze"),
  ENTITIES_PUBLISHED(
      GAUGE, "Entities that frame hosts have described for publishing, and not ended"),
  TRANSMITTERS(GAUGE, "Radios whose last Transmitter PDU is kept"),
  EMISSION_SYSTEMS(GAUGE, "Emission systems that have a beam on"),
  IFF_SYSTEMS(GAUGE, "IFF systems whose last PDU is kept"),
  DESIGNATORS(GAUGE, "Designators that are on"),
  SENDERS(GAUGE, "Senders heard lately"),
  FRAME_HOSTS(GAUGE, "Frame hosts connected"),
  DIS_HOSTS(GAUGE, "DIS hosts configured"),
  PORTS_DOWN(GAUGE, "Listeners that are waiting for their network interface"),
  PASS_THROUGH(GAUGE, "1 while DIS hosts get everything, unfiltered and uncapped"),
  PDUS_PER_SECOND(GAUGE, "PDUs from the LAN in the last second"),
  PDUS_PER_SECOND_PEAK(GAUGE, "The rate of PDUs in that second's busiest 200 ms"),
  BYTES_PER_SECOND(GAUGE, "UDP payload bytes from the LAN in the last second"),
  BYTES_PER_SECOND_PEAK(GAUGE, "The rate of bytes in that second's busiest 200 ms"),
  DATAGRAMS_RECEIVED(TOTAL, "Datagrams from the LAN"),
  BYTES_RECEIVED(TOTAL, "UDP payload bytes from the LAN"),
  KERNEL_DROPS(
      TOTAL,
      "Datagrams dropped for lack of room in a socket's buffer, a network card's ring or the kernel's backlog"),
  DATAGRAMS_FROM_SELF(
      TOTAL, "The box's own datagrams, heard again on one of its ports and dropped"),
  DATAGRAMS_HEARD_TWICE(
      TOTAL, "Datagrams dropped because another of the LAN's listeners had heard them"),
  DATAGRAMS_FROM_NO_HOST(
      TOTAL, "Datagrams dropped at a DIS hosts' port, because their source is none of its hosts"),
  PDUS_RECEIVED(TOTAL, "PDUs from the LAN, good or bad"),
  PDUS_FROM_HOSTS(TOTAL, "PDUs from the box's own hosts, good or bad"),
  PDUS_PUBLISHED(TOTAL, "Those of them that the box wrote, for hosts that publish"),
  PDUS_APPLIED(TOTAL, "Entity State and Update PDUs that were acted on"),
  PDUS_PASSED(TOTAL, "PDUs of other types, offered to the hosts"),
  PDUS_LATE(TOTAL, "States older than the entity's last; they only refresh its timeout"),
  PDUS_UNKNOWN_ENTITY(TOTAL, "Updates and deactivations of an entity that is not in the table"),
  PDUS_TABLE_FULL(TOTAL, "States of new entities refused because the table was full"),
  PDUS_WRONG_EXERCISE(TOTAL, "PDUs of an exercise that the box does not take"),
  PDUS_ECHOED(TOTAL, "The hosts' own PDUs, heard back from the LAN and dropped"),
  PDUS_MALFORMED(TOTAL, "Bad PDUs, the sum of the reasons below"),
  MALFORMED_CUT_SHORT(TOTAL, "PDUs shorter than their header, length field or record count says"),
  MALFORMED_LENGTH(
      TOTAL, "PDUs whose length field is less than a header, and cannot be worked out"),
  MALFORMED_VERSION(TOTAL, "PDUs that are not DIS 1 to 7, and states of DIS 1 to 3"),
  MALFORMED_NOT_FINITE(TOTAL, "States with NaN or infinity in their motion"),
  MALFORMED_OUT_OF_BOUNDS(TOTAL, "States whose motion is beyond the bounds"),
  PDUS_ZERO_LENGTH(TOTAL, "PDUs whose length field was 0, taken and given their true length"),
  PDUS_PARTS_AS_DOUBLES(TOTAL, "States whose articulated parts were written as 64-bit numbers"),
  PDUS_EARLY_VERSION(TOTAL, "PDUs of DIS 1 to 3, other than states, passed on unread"),
  DATAGRAMS_WITH_TRAILING_BYTES(TOTAL, "Datagrams with bytes after their last PDU"),
  ENTITIES_CREATED(TOTAL, "Entities added to the table"),
  ENTITIES_DEACTIVATED(TOTAL, "Entities removed by their sender"),
  ENTITIES_TIMED_OUT(TOTAL, "Entities removed because their sender fell silent"),
  PUBLISHED_FELL_SILENT(TOTAL, "Published entities deactivated because their poses stopped"),
  PUBLISHED_REFUSED(TOTAL, "Entities not published, because of a limit or for want of memory"),
  ID_CONFLICTS(
      TOTAL, "Times that an ID changed hands between two simulators that both kept sending it"),
  RECORDS_DROPPED(TOTAL, "Variable records not kept because the space for them was full"),
  EMITTER_PDUS_UNREAD(
      TOTAL,
      "Transmitter, Emission, IFF and Designator PDUs passed on unread, as they were incomplete or unsound"),
  EMITTERS_REFUSED(TOTAL, "States in such PDUs that were passed on but not kept, for want of room"),
  SENDERS_REFUSED(TOTAL, "PDUs timed by arrival because the sender table was full"),
  FREEZE_ORDERS_DROPPED(
      TOTAL, "Stop and Start PDUs passed on but not acted on, as too many waited"),
  DATAGRAMS_TO_LAN(TOTAL, "The hosts' own datagrams sent to the LAN"),
  DATAGRAMS_NOT_TO_LAN(
      TOTAL, "The hosts' own datagrams not sent: no lan.send_to, no route, or no room"),
  DATAGRAMS_FROM_OTHER_BOX(
      TOTAL,
      "Datagrams on a host port that were another box's feed, or a copy of the LAN's, and were dropped"),
  DATAGRAMS_LEFT_TO_OTHER_BOX(
      TOTAL, "The hosts' own datagrams not sent, because another box had put them on the LAN"),
  FRAMES(TOTAL, "Frames run"),
  FRAMES_LATE(TOTAL, "Frames that started over 2 ms late, or not at all"),
  FRAME_HOSTS_DROPPED(
      TOTAL,
      "Frame hosts disconnected for falling behind, for a bad message or for want of memory"),
  FRAME_HOSTS_REFUSED(
      TOTAL, "Connections refused because max_hosts were connected or memory was short");

  private final Meaning meaning;

  CoreFigure(Kind kind, String help) {
    meaning = new Meaning(kind, help);
  }

  public static CoreFigure of(Defect defect) {
    return switch (defect) {
      case CUT_SHORT -> MALFORMED_CUT_SHORT;
      case LENGTH -> MALFORMED_LENGTH;
      case VERSION -> MALFORMED_VERSION;
      case NOT_FINITE -> MALFORMED_NOT_FINITE;
      case OUT_OF_BOUNDS -> MALFORMED_OUT_OF_BOUNDS;
    };
  }

  public static CoreFigure of(Quirk quirk) {
    return switch (quirk) {
      case ZERO_LENGTH -> PDUS_ZERO_LENGTH;
      case PARTS_AS_DOUBLES -> PDUS_PARTS_AS_DOUBLES;
      case EARLY_VERSION -> PDUS_EARLY_VERSION;
    };
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
