package dev.reckoner.telemetry;

import static java.util.Objects.requireNonNull;

import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.metrics.Note;
import dev.reckoner.record.RecordFigure;
import dev.reckoner.runtime.FrameTimes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says what is wrong in each second, from the figures of that second and the one before. */
final class Symptoms {
  static final int HOST_REMEMBERED_S = 300;

  private static final List<HostFigure> QUEUE_DROPS =
      List.of(
          HostFigure.DROPPED_EVENTS,
          HostFigure.DROPPED_RADIO,
          HostFigure.DROPPED_EMISSIONS,
          HostFigure.DROPPED_OTHER);
  private static final String HOST_MARK = "." + HostFigure.WAKEUPS_SAVED.key();

  private final Map<String, Long> hostSeenAtS = new LinkedHashMap<>();
  private Map<String, Object> before = Map.of();
  private Map<String, Object> now = Map.of();
  private long second;
  private volatile @Nullable String panelFault;

  void setPanelFault(@Nullable String reason) {
    panelFault = reason;
  }

  void advance(Map<String, Object> figures) {
    before = now;
    now = figures;
    second++;
    List.of(text(Note.HOSTS_DEPARTED).split(",", -1)).forEach(hostSeenAtS::remove);
    for (String key : figures.keySet()) {
      if (key.endsWith(HOST_MARK)) {
        hostSeenAtS.put(requireNonNull(FigureGroup.parse(key)).member(), second);
      }
    }
    hostSeenAtS.values().removeIf(seenAtS -> second - seenAtS > HOST_REMEMBERED_S);
  }

  /** The symptom in words, or null for none. An alarm that is standing has easier thresholds. */
  @Nullable String of(Alarm alarm, boolean standing) {
    return switch (alarm) {
      case OVERLOAD -> overload(standing);
      case KERNEL_DROPS -> kernelDrops();
      case LATE_FRAMES -> {
        long late = rise(CoreFigure.FRAMES_LATE.key());
        yield late > (standing ? 0.05 : 0.10) * rise(CoreFigure.FRAMES.key())
            ? count(late, "frame was", "frames were") + " late in a second"
            : null;
      }
      case TABLE_FULL -> tableFull(standing);
      case ENTITIES_SHED -> anyHost(this::shed);
      case LATE_PDUS -> anyHost(this::late);
      case VOICE_DROPPED -> anyHost(this::voiceDropped);
      case HEAT -> heat(standing);
      case LOW_VOLTAGE ->
          Power.Supply.LOW.key().equals(text(BoxFigure.SUPPLY_VOLTAGE))
              ? "the supply voltage is too low"
              : null;
      case PORT_DOWN ->
          level(CoreFigure.PORTS_DOWN) > 0
              ? "ports waiting for their network interface: " + level(CoreFigure.PORTS_DOWN)
              : null;
      case PANEL -> panelFault;
      case RECORDING -> recording();
      case MQTT_REFUSED -> MqttState.REFUSED.isShownIn(now) ? text(BoxFigure.MQTT_PROBLEM) : null;
      case SILENT_LAN ->
          rise(CoreFigure.DATAGRAMS_RECEIVED.key()) == 0
              ? "nothing has come from the LAN for " + alarm.raiseAfterS() + " s"
              : null;
      case LOST_HOST -> anyHost(this::lost);
      case NOT_TO_LAN -> note(Note.LAN_SEND_PROBLEM.key(), "");
      case OTHER_BOX -> note(Note.OTHER_BOX.key(), "the box at ");
      case ID_CONFLICT -> note(Note.ID_CONFLICT.key(), "two simulators send ");
      case NO_OWNSHIP -> anyHost(host -> hostNote(host, HostNote.OWNSHIP_PROBLEM));
      case PASS_THROUGH ->
          level(CoreFigure.PASS_THROUGH) > 0
              ? "DIS hosts get everything, unfiltered and uncapped"
              : null;
    };
  }

  private @Nullable String overload(boolean standing) {
    long busyPercent = level(FrameTimes.Timing.LOOP_BUSY_PERCENT);
    return busyPercent >= (standing ? 70 : 90)
        ? "the box's thread is " + busyPercent + "% busy"
        : anyHost(this::overflowing);
  }

  private @Nullable String overflowing(String host) {
    // Voice is among the radio PDUs that are lost, and has an alarm of its own.
    long drops = -rise(FigureGroup.HOST.key(host, HostFigure.VOICE_DROPPED));
    for (HostFigure counter : QUEUE_DROPS) {
      drops += rise(FigureGroup.HOST.key(host, counter));
    }
    return drops > 0
        ? "host " + host + " lost " + count(drops, "PDU", "PDUs") + " to a full queue in a second"
        : null;
  }

  private @Nullable String kernelDrops() {
    long drops = rise(CoreFigure.KERNEL_DROPS.key());
    if (drops <= 0) {
      return null;
    }
    long atInterfaces = rise(BoxFigure.INTERFACE_DROPS.key());
    return "the kernel dropped "
        + count(drops, "datagram", "datagrams")
        + " in a second"
        + (atInterfaces > 0 ? ", " + atInterfaces + " of them at the network interface" : "");
  }

  private @Nullable String recording() {
    String lead = "recording in " + text(RecordFigure.RECORD_FOLDER) + ": ";
    String problem = note(RecordFigure.RECORD_PROBLEM.key(), lead);
    long lost = rise(RecordFigure.RECORD_DATAGRAMS_LOST.key());
    return problem == null && lost > 0
        ? lead + "the disk did not take " + count(lost, "datagram", "datagrams") + " in a second"
        : problem;
  }

  private @Nullable String tableFull(boolean standing) {
    long most = level(CoreFigure.ENTITIES_MAX);
    boolean full =
        rise(CoreFigure.PDUS_TABLE_FULL.key()) > 0
            || level(CoreFigure.ENTITIES) >= (standing ? 0.95 : 1) * most;
    return full ? "the table is at its limit of " + most + " entities (world.max_entities)" : null;
  }

  private @Nullable String shed(String host) {
    long shed = number(now, FigureGroup.HOST.key(host, HostFigure.ENTITIES_SHED));
    return shed > 0
        ? "the cap of host " + host + " leaves out " + count(shed, "entity", "entities")
        : null;
  }

  private @Nullable String late(String host) {
    long waitMs = number(now, FigureGroup.HOST.key(host, HostFigure.LONGEST_WAIT_MS));
    if (waitMs > DisFeed.LONGEST_WAIT_NANOS / Nanos.MILLISECOND) {
      return "host " + host + " has had PDUs waiting for " + waitMs + " ms under its cap";
    }
    long overdue = rise(FigureGroup.HOST.key(host, HostFigure.PDUS_OVERDUE));
    return overdue > 0
        ? "host " + host + " got " + count(overdue, "PDU", "PDUs") + " over 2 s late in a second"
        : null;
  }

  private @Nullable String voiceDropped(String host) {
    long dropped = rise(FigureGroup.HOST.key(host, HostFigure.VOICE_DROPPED));
    return dropped > 0
        ? "the cap of host "
            + host
            + " left out "
            + count(dropped, "packet", "packets")
            + " of voice in a second"
        : null;
  }

  private @Nullable String heat(boolean standing) {
    long degrees = level(BoxFigure.TEMPERATURE_C);
    if (degrees >= (standing ? 75 : 80)) {
      return "the board is at " + degrees + " C";
    }
    return Power.ofFlags(level(BoxFigure.THROTTLING_FLAGS)).isSlowedByHeat()
        ? "the firmware is slowing the processor"
        : null;
  }

  private @Nullable String lost(String host) {
    if (hostSeenAtS.getOrDefault(host, second) < second) {
      return "host " + host + " has disconnected";
    }
    String problem = hostNote(host, HostNote.SEND_PROBLEM);
    if (problem != null) {
      return problem;
    }
    return rise(FigureGroup.HOST.key(host, HostFigure.SEND_FAILURES)) > 0
        ? "datagrams cannot be sent to host " + host
        : null;
  }

  private @Nullable String hostNote(String host, HostNote note) {
    return note(FigureGroup.HOST.key(host, note), "host " + host + ": ");
  }

  /** The figure's words behind the lead, or null if it has none. */
  private @Nullable String note(String key, String lead) {
    return now.get(key) instanceof String words && !words.isEmpty() ? lead + words : null;
  }

  private @Nullable String anyHost(Function<String, @Nullable String> symptom) {
    for (String host : hostSeenAtS.keySet()) {
      String found = symptom.apply(host);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static String count(long number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }

  private long level(Figure figure) {
    return number(now, figure.key());
  }

  private String text(Figure figure) {
    return now.get(figure.key()) instanceof String text ? text : "";
  }

  private long rise(String key) {
    return number(now, key) - number(before, key);
  }

  private static long number(Map<String, Object> figures, String key) {
    return figures.get(key) instanceof Number number ? number.longValue() : 0;
  }
}
