package dev.reckoner.metrics;

import static dev.reckoner.metrics.Figure.Kind.GAUGE;
import static dev.reckoner.metrics.Figure.Kind.TOTAL;

import dev.reckoner.dis.PduClass;

/**
 * The figures of one host, shown as {@code host.NAME.KEY}. At every moment, offered = delivered +
 * coalesced + filtered + dropped + queued.
 */
public enum HostFigure implements Figure {
  ENTITIES(GAUGE, "Entities delivered to this host"),
  ENTITIES_SHED(GAUGE, "Entities left out because the cap cannot carry their heartbeats"),
  THREATS(GAUGE, "What tracks, jams, designates, fires or flies at ownship, or lately did"),
  THREATS_REFUSED(
      TOTAL, "Signs of a threat that were ignored, because there were too many threats"),
  SIGNALS_TUNED(TOTAL, "Signals passed because one of the host's own radios is tuned to them"),
  SIGNALS_IN_BAND(TOTAL, "Signals passed by radio_bands_mhz"),
  SIGNALS_IN_RANGE(TOTAL, "Signals passed by radio_range_m alone"),
  SIGNALS_UNKNOWN(
      TOTAL,
      "Signals that passed a radio filter because no Transmitter said that their radio was on"),
  SIGNALS_HOPPING(TOTAL, "Signals that passed a radio filter because their radio hops"),
  SIGNALS_UNJUDGED(
      TOTAL,
      "Signals that passed a radio filter because the host's own radios, or a place, were not known"),
  SIGNALS_OFF_FREQUENCY(TOTAL, "Signals filtered by radio_bands_mhz and follow_own_radios"),
  SIGNALS_OUT_OF_RANGE(TOTAL, "Signals filtered by radio_range_m"),
  PDUS_FOR_OTHERS(TOTAL, "Management PDUs filtered because they were addressed to others"),
  PDUS_INEXPRESSIBLE(TOTAL, "PDUs filtered because the host's dis_version has no form of them"),
  PDUS_TRIMMED(TOTAL, "PDUs that lost a record, a layer or a field that dis_version does not have"),
  OWNSHIP_TO_NEAREST_M(
      GAUGE,
      "From ownship to the nearest entity that the other rules allow; -1 with no range, ownship or entity"),
  PACKETS(TOTAL, "Datagrams or frames sent; each wakes the host once"),
  PACKETS_PER_SECOND(GAUGE, "Datagrams or frames sent in the last second"),
  CABLE_PACKETS(TOTAL, "The packets that those take on a cable that carries 1,500 bytes in each"),
  CABLE_PACKETS_PER_SECOND(GAUGE, "Such packets in the last second"),
  BYTES_SENT(TOTAL, "Bytes in the datagrams or frames sent, without packet headers"),
  LAG_MS(
      GAUGE,
      "How old a frame is when the host reads it, going by its receipts. Without those, only the wait in the box's own socket is seen"),
  WAKEUPS_SAVED(GAUGE, "Datagrams on the LAN since this host joined, less its packets"),
  CAP_USED_PERCENT(GAUGE, "The last second's share of max_packets_per_second"),
  PDUS_OFFERED(TOTAL, "Good PDUs from the LAN and from other hosts"),
  PDUS_DELIVERED(TOTAL, "Of those, sent, or shown in a frame"),
  PDUS_COALESCED(
      TOTAL,
      "Of those, states replaced by a newer one before they were sent, or left out because the host had them"),
  PDUS_FILTERED(TOTAL, "Of those, outside this host's interest, shed, or inexpressible"),
  PDUS_QUEUED(GAUGE, "Of those, still waiting"),
  DROPPED_EVENTS(TOTAL, "Fire, Detonation, Collision, Start and Stop PDUs lost to a full queue"),
  DROPPED_RADIO(TOTAL, "Radio PDUs lost to a full queue, and all of voice_dropped"),
  DROPPED_EMISSIONS(TOTAL, "Emission, IFF and Designator PDUs lost to a full queue"),
  DROPPED_OTHER(TOTAL, "PDUs of other types lost to a full queue"),
  VOICE_DROPPED(
      TOTAL, "Voice Signals that were muted, or that the cap would have made over 150 ms late"),
  TRANSMISSIONS_MUTED(
      TOTAL, "Voice transmissions left out or cut short, because the cap cannot carry them all"),
  CATCH_UPS_DROPPED(
      TOTAL,
      "States of emitters and radios that the box made for a DIS host, and had no room to keep or queue"),
  HEARTBEATS_LATE(TOTAL, "States that came over heartbeat_s after their entity's last"),
  PDUS_OVERDUE(TOTAL, "PDUs that waited over 2 s for room under the cap"),
  LONGEST_WAIT_MS(
      GAUGE,
      "How long the oldest PDU, or new, changed or removed entity, has been waiting for room under the cap"),
  DELAY_EVENTS_MEDIAN_MS(
      GAUGE,
      "The median wait in the box of a Fire, Detonation, Collision, Start or Stop, over the last 5 to 10 s"),
  DELAY_EVENTS_MAX_MS(GAUGE, "The longest such wait"),
  DELAY_VOICE_MEDIAN_MS(GAUGE, "The median wait in the box of voice"),
  DELAY_VOICE_MAX_MS(GAUGE, "The longest such wait"),
  DELAY_STATES_MEDIAN_MS(
      GAUGE, "The median wait in the box of an entity's newest report (sampled, for a frame host)"),
  DELAY_STATES_MAX_MS(GAUGE, "The longest such wait"),
  DELAY_EMISSIONS_MEDIAN_MS(
      GAUGE, "The median wait in the box of the state of an emitter or a radio"),
  DELAY_EMISSIONS_MAX_MS(GAUGE, "The longest such wait"),
  DELAY_DATA_MEDIAN_MS(GAUGE, "The median wait in the box of data, data links and all other PDUs"),
  DELAY_DATA_MAX_MS(GAUGE, "The longest such wait"),
  PDUS_GENERATED(
      TOTAL,
      "Heartbeats, deactivations and states of emitters and radios that the box made itself"),
  SEND_FAILURES(
      TOTAL,
      "Datagrams that the network would not take, and its reports that one was undeliverable, which are sampled twice a second"),
  FRAMES_SKIPPED(TOTAL, "Frames left out because the host had not read the one before"),
  ERROR_MEAN_MM(GAUGE, "The host's mean position error against the box, as modelled"),
  ERROR_MAX_MM(GAUGE, "The largest such error");

  private final Meaning meaning;

  HostFigure(Kind kind, String help) {
    meaning = new Meaning(kind, help);
  }

  /** Where a PDU of this type is counted if it is lost. */
  public static HostFigure dropped(int type) {
    if (PduClass.isEvent(type)) {
      return DROPPED_EVENTS;
    }
    return PduClass.isRadio(type)
        ? DROPPED_RADIO
        : PduClass.isEmission(type) ? DROPPED_EMISSIONS : DROPPED_OTHER;
  }

  public static HostFigure medianDelay(PduClass pduClass) {
    return switch (pduClass) {
      case EVENT -> DELAY_EVENTS_MEDIAN_MS;
      case VOICE -> DELAY_VOICE_MEDIAN_MS;
      case STATE -> DELAY_STATES_MEDIAN_MS;
      case EMISSION -> DELAY_EMISSIONS_MEDIAN_MS;
      case DATA -> DELAY_DATA_MEDIAN_MS;
    };
  }

  public static HostFigure maxDelay(PduClass pduClass) {
    return switch (pduClass) {
      case EVENT -> DELAY_EVENTS_MAX_MS;
      case VOICE -> DELAY_VOICE_MAX_MS;
      case STATE -> DELAY_STATES_MAX_MS;
      case EMISSION -> DELAY_EMISSIONS_MAX_MS;
      case DATA -> DELAY_DATA_MAX_MS;
    };
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
