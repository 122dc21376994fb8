package dev.reckoner.recording;

import dev.reckoner.dis.FreezeOrder.Effect;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import java.util.Arrays;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Those reports of one entity or emitter that a world needs, to end up as it would after all of
 * them. It does not judge what a world does with a report: where in doubt, it keeps it.
 *
 * <p>A trail starts at a report that makes all before it needless. After that, a report between two
 * of its like is left out unless the silence could look like a timeout. So an aircraft needs only
 * its last state, and one that has sent only Updates for a minute needs its Entity State and about
 * six of them.
 */
final class Trail {
  // What a report is. Reports are alike if these bits and the shape above them are equal.

  /** It says all that there is to say, unlike an Entity State Update or an Emission. */
  static final int WHOLE = 1;

  /** It does not end a hold. */
  static final int FROZEN = 1 << 1;

  static final int DEACTIVATED = 1 << 2;

  /** It gives its entity the long timeout. */
  static final int PARKED = 1 << 3;

  /** The bits from here up are a hash of which parts or beams it names. */
  static final int SHAPE_SHIFT = 8;

  private static final int FRESH_START = 1 << 4;
  private static final int SURELY_HELD = 1 << 5;
  private static final int MAYBE_LATE = 1 << 6;
  private static final int PINNED = 1 << 7;

  // Bounds on the world's default rules, each with a margin.
  private static final long SHORTEST_LIFE_NANOS = 11 * Nanos.SECOND;
  private static final long PARKED_LIFE_NANOS = 140 * Nanos.SECOND;
  private static final long BEAM_LIFE_NANOS = 25 * Nanos.SECOND;
  private static final long REORDERING_NANOS = Nanos.SECOND;
  private static final int REORDERING_STAMP = Timestamp.of(REORDERING_NANOS, false);
  private static final long SWEEP_NANOS = 50 * Nanos.MILLISECOND;
  private static final long IN_FLIGHT_NANOS = Nanos.SECOND;
  static final long LONGEST_LIFE_NANOS = 150 * Nanos.SECOND;
  static final long HOLD_NANOS = 3600 * Nanos.SECOND;

  /** Older states say little about how long the last one took to arrive. */
  private static final long DATING_NANOS = 60 * Nanos.SECOND;

  private static final long LONG_AGO = -Nanos.NEVER;

  // Each report is three longs.
  private static final int PLACE = 0;
  private static final int TIME = 1;
  private static final int WHAT = 2;
  private static final int LONGS = 3;
  private static final int FIRST_CAPACITY = 4;

  /**
   * What a trail follows. One trail has all of an entity's Emissions, as they overlay each other.
   */
  enum Kind {
    ENTITY,
    EMITTER,
    EMISSIONS
  }

  final long key;
  final Kind kind;

  /** An entity's first emitter, or an emitter's next. */
  @Nullable Trail next;

  /** The loss of an entity ends its emitters, so its trail must reach back as far as theirs. */
  long emittersSinceNanos = Nanos.NEVER;

  private long[] reports = new long[FIRST_CAPACITY * LONGS];
  private int end;
  private int newestStamp;
  private long newestNanos = LONG_AGO;
  private long surelyLiveUntilNanos = LONG_AGO;
  private long maybeLiveUntilNanos = LONG_AGO;
  private long surelyHeldUntilNanos = LONG_AGO;
  private long maybeHeldUntilNanos = LONG_AGO;
  private long inFlightUntilNanos = LONG_AGO;

  Trail(long key, Kind kind) {
    this.key = key;
    this.kind = kind;
  }

  /** The trail must not be full. */
  void add(long place, long nanos, int what, int stamp) {
    boolean whole = (what & WHOLE) != 0;
    if (kind == Kind.ENTITY) {
      if (end == 0 && !whole) {
        return;
      }
      what |= lateness(stamp, nanos);
    }
    if (nanos <= maybeHeldUntilNanos) {
      what |= duringHold(what, nanos);
    }
    boolean takenWhole = (what & (WHOLE | MAYBE_LATE)) == WHOLE;
    if (takenWhole && nanos > maybeHeldUntilNanos) {
      what |= FRESH_START;
    }
    if ((what & DEACTIVATED) != 0) {
      surelyLiveUntilNanos = LONG_AGO;
    } else if (takenWhole || nanos <= surelyLiveUntilNanos) {
      boolean parked = takenWhole && (what & PARKED) != 0;
      surelyLiveUntilNanos = nanos + (parked ? PARKED_LIFE_NANOS : SHORTEST_LIFE_NANOS);
    }
    maybeLiveUntilNanos = Math.max(nanos, maybeHeldUntilNanos) + LONGEST_LIFE_NANOS;
    reports[end + PLACE] = place;
    reports[end + TIME] = nanos;
    reports[end + WHAT] = what;
    end += LONGS;
  }

  /** A world may ignore a state that is stamped before one that has just come. */
  private int lateness(int stamp, long nanos) {
    if (nanos - newestNanos <= REORDERING_NANOS) {
      int behind = newestStamp - stamp;
      if (behind > 0 && behind <= REORDERING_STAMP) {
        return MAYBE_LATE | PINNED;
      }
    }
    newestStamp = stamp;
    newestNanos = nanos;
    return 0;
  }

  private int duringHold(int what, long nanos) {
    boolean afterFlight = nanos > inFlightUntilNanos + SWEEP_NANOS;
    // The first report that was not already on its way is the one that may end the hold.
    boolean first = nanos > inFlightUntilNanos && lastNanos() <= inFlightUntilNanos + SWEEP_NANOS;
    if ((what & DEACTIVATED) != 0 || ((what & FROZEN) == 0 && nanos > inFlightUntilNanos)) {
      surelyHeldUntilNanos = LONG_AGO;
    }
    if (afterFlight && (what & (FROZEN | MAYBE_LATE)) == 0) {
      maybeHeldUntilNanos = nanos - 1;
      return PINNED;
    }
    return (first ? PINNED : 0) | (nanos < surelyHeldUntilNanos ? SURELY_HELD : 0);
  }

  /** Takes an order that is now due, and returns whether it may have changed anything. */
  boolean obey(Effect effect, long nanos) {
    boolean maybeHeld = nanos <= maybeHeldUntilNanos;
    if (end == 0 || (effect == Effect.HOLD ? nanos > maybeLiveUntilNanos : !maybeHeld)) {
      return false;
    }
    if (effect != Effect.HOLD) {
      surelyHeldUntilNanos = LONG_AGO;
      maybeHeldUntilNanos = nanos - 1;
    } else if (nanos < surelyHeldUntilNanos) {
      return false;
    } else {
      if (kind != Kind.EMISSIONS && !maybeHeld && nanos <= surelyLiveUntilNanos) {
        surelyHeldUntilNanos = nanos + HOLD_NANOS;
      }
      maybeHeldUntilNanos = nanos + HOLD_NANOS + SWEEP_NANOS;
      inFlightUntilNanos = nanos + IN_FLIGHT_NANOS;
    }
    maybeLiveUntilNanos = maybeHeldUntilNanos + LONGEST_LIFE_NANOS;
    reports[end - LONGS + WHAT] |= PINNED;
    return true;
  }

  /**
   * Drops the reports that are needless by now.
   *
   * @param depth how many of a moving entity's last states stay, from which a world judges delay
   */
  void prune(long nowNanos, int depth) {
    int recent = Math.max(0, end - LONGS);
    while (kind == Kind.ENTITY
        && recent > Math.max(0, end - depth * LONGS)
        && (reports[recent + WHAT] & (PARKED | FROZEN)) == 0
        && nowNanos - reports[recent - LONGS + TIME] <= DATING_NANOS) {
      recent -= LONGS;
    }
    int first = kind == Kind.EMISSIONS ? firstLiveBeam(nowNanos) : lastFreshStart(recent);
    int kept = 0;
    for (int report = first; report < end; report += LONGS) {
      if (kept == 0 || report >= recent || !isNeedless(kept - LONGS, report)) {
        reports[kept + PLACE] = reports[report + PLACE];
        reports[kept + TIME] = reports[report + TIME];
        reports[kept + WHAT] = reports[report + WHAT];
        kept += LONGS;
      }
    }
    end = kept;
  }

  private int lastFreshStart(int latest) {
    int report = latest;
    while (report > 0
        && ((reports[report + WHAT] & FRESH_START) == 0
            || reports[report + TIME] >= emittersSinceNanos)) {
      report -= LONGS;
    }
    return report;
  }

  private int firstLiveBeam(long nowNanos) {
    long sinceNanos = nowNanos - BEAM_LIFE_NANOS;
    int report = 0;
    while (maybeHeldUntilNanos < sinceNanos
        && report < end
        && reports[report + TIME] < sinceNanos) {
      report += LONGS;
    }
    return report;
  }

  private boolean isNeedless(int before, int report) {
    int after = report + LONGS;
    long what = reports[report + WHAT];
    return (what & (PINNED | DEACTIVATED)) == 0
        && what == (reports[before + WHAT] & ~PINNED)
        && what == (reports[after + WHAT] & ~PINNED)
        && ((what & SURELY_HELD) != 0
            || reports[after + TIME] - reports[before + TIME] <= SHORTEST_LIFE_NANOS);
  }

  /** Whether a world that had heard none of its reports would be no different. */
  boolean isOver(long nowNanos) {
    return end == 0
        || nowNanos > maybeLiveUntilNanos
        || ((reports[end - LONGS + WHAT] & (DEACTIVATED | MAYBE_LATE)) == DEACTIVATED
            && nowNanos - lastNanos() > REORDERING_NANOS);
  }

  long firstNanos() {
    return end == 0 ? Nanos.NEVER : reports[TIME];
  }

  private long lastNanos() {
    return reports[end - LONGS + TIME];
  }

  /** Reads the memory that the next report will use. */
  long touch() {
    return newestNanos
        + inFlightUntilNanos
        + reports[0]
        + reports[reports.length - 1]
        + reports[end >> 1];
  }

  int size() {
    return end / LONGS;
  }

  int capacity() {
    return reports.length / LONGS;
  }

  boolean isEmpty() {
    return end == 0;
  }

  boolean isFull() {
    return end == reports.length;
  }

  void resize(int capacity) {
    reports = Arrays.copyOf(reports, capacity * LONGS);
  }

  void addPlacesTo(LongArrayList places) {
    for (int report = 0; report < end; report += LONGS) {
      places.addLong(reports[report + PLACE]);
    }
  }
}
