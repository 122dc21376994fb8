package dev.reckoner.sim.predict.fit;

import dev.reckoner.dis.EntityType;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.model.TwoState;
import dev.reckoner.sim.predict.track.CapturedReports;
import dev.reckoner.sim.report.Numbers;
import dev.reckoner.world.Entity;
import dev.reckoner.world.WorldSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.agrona.collections.IntArrayList;

/** Writes a scenario whose two-state entities send as those of a capture did. */
public final class FittedScenario {
  private static final long MOST_SECONDS = 20_000_000;
  private static final List<String> DOMAINS =
      List.of("other", "land", "air", "surface", "subsurface", "space");
  private static final int PLATFORM = 1;
  private static final int USUAL_FRAME_RATE_HZ = 20;

  /** UDP, IP and Ethernet. */
  private static final int HEADER_BYTES = 46;

  /** An entity's reports in each second since its first, which is not counted. */
  private static final class History {
    final long firstNanos;
    final IntArrayList counts = new IntArrayList();

    History(long firstNanos) {
      this.firstNanos = firstNanos;
    }
  }

  private static final class Kind {
    final Map<Long, History> entities = new TreeMap<>();
    long pdus;
    long bytes;
  }

  private final Path capture;
  private final Map<String, Kind> kinds = new TreeMap<>();
  private long allSeconds;
  private long endNanos;

  private FittedScenario(Path capture) {
    this.capture = capture;
  }

  /** One group for each kind of entity, and for each domain of platform. */
  public static String toml(Path capture, Consumer<String> warnings) {
    FittedScenario fitted = new FittedScenario(capture);
    CapturedReports.read(capture, warnings, fitted::take);
    String groups =
        fitted.kinds.entrySet().stream()
            .map(kind -> fitted.group(kind.getKey(), kind.getValue()))
            .collect(Collectors.joining());
    if (groups.isEmpty()) {
      throw new BadInputException(
          capture + ": no entity reports for a second or more, so there is nothing to fit");
    }
    return "title = \"Fitted to a capture\"\n\n[[site]]\nnetwork = \"switch\"\n" + groups;
  }

  private static String name(long type) {
    int domain = EntityType.domain(type);
    return EntityType.kind(type) == PLATFORM && domain < DOMAINS.size()
        ? DOMAINS.get(domain)
        : "kind-" + EntityType.kind(type);
  }

  private void take(Entity entity, long nanos) {
    endNanos = nanos;
    Kind kind = kinds.computeIfAbsent(name(entity.type()), name -> new Kind());
    kind.pdus++;
    kind.bytes += entity.pduLength() + HEADER_BYTES;
    History history = kind.entities.get(entity.key());
    if (history == null) {
      kind.entities.put(entity.key(), new History(nanos));
      return;
    }
    // Each second includes its end, so that a history runs from one report to another.
    long second = Math.max(nanos - history.firstNanos - 1, 0) / Nanos.SECOND;
    while (history.counts.size() <= second) {
      history.counts.addInt(0);
      if (++allSeconds > MOST_SECONDS) {
        throw new BadInputException(
            capture
                + ": more than the limit of "
                + MOST_SECONDS
                + " entity-seconds; fit a part of it");
      }
    }
    history.counts.setInt((int) second, history.counts.getInt((int) second) + 1);
  }

  /** An entity heard within a heartbeat of either end of the capture was there at that end. */
  private double shareAlive(History history) {
    long heartbeatNanos = WorldSettings.DEFAULT.heartbeat().nanos();
    long lastNanos = history.firstNanos + history.counts.size() * Nanos.SECOND;
    long fromNanos = history.firstNanos <= heartbeatNanos ? 0 : history.firstNanos;
    long toNanos = endNanos - lastNanos <= heartbeatNanos ? endNanos : lastNanos;
    return (double) (toNanos - fromNanos) / endNanos;
  }

  private String group(String name, Kind kind) {
    List<int[]> counts =
        kind.entities.values().stream().map(history -> history.counts.toIntArray()).toList();
    long seconds = counts.stream().mapToLong(history -> history.length).sum();
    if (seconds == 0 || endNanos < Nanos.SECOND) {
      return "";
    }
    TwoState rates = TwoStateFit.of(counts);
    return String.format(
        Locale.ROOT,
        """

        [[entities]]
        # PDUs seen: %d. Entities seen: %d, of which the count were alive at once.
        name = "%s"
        count = %d
        model = "two_state"
        frame_rate_hz = %d
        packet_bits = %d
        low_rate_hz = %s
        low_mean_s = %s
        high_rate_hz = %s
        high_mean_s = %s
        """,
        kind.pdus,
        counts.size(),
        name,
        Math.max(
            Math.round(kind.entities.values().stream().mapToDouble(this::shareAlive).sum()), 1),
        Math.max(USUAL_FRAME_RATE_HZ, (int) Math.ceil(rates.highRateHz())),
        Math.min(8 * kind.bytes / kind.pdus, 1518 * 8),
        Numbers.brief(rates.lowRateHz()),
        Numbers.brief(rates.lowMeanS()),
        Numbers.brief(rates.highRateHz()),
        Numbers.brief(rates.highMeanS()));
  }
}
