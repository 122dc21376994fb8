package dev.reckoner.poses;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Smoother;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import java.util.Arrays;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of a view's compact hosts: which are wanted, and when each runs out. Nothing is done
 * for an entity between its pieces, and the pieces themselves are not kept.
 */
final class Pieces implements Fitter.Keeper {
  private static final double USUAL_FRAME_S = 1.0 / 60;

  private final EntityTable table;
  private final Entity entity;
  private final Takers hosts;
  private final Fitter fitter;
  private final Motion motion = new Motion();
  private final IntArrayList wanted = new IntArrayList();

  // By slot.
  private final boolean[] isWanted;
  private final long[] expiresAtNanos;

  private final Habits habits;

  private long frameNanos = Nanos.NEVER;
  private double frameS = USUAL_FRAME_S;

  Pieces(
      EntityTable table,
      PoseSettings settings,
      @Nullable Projection projection,
      @Nullable Smoother smoother,
      Takers hosts) {
    this.table = table;
    this.hosts = hosts;
    entity = table.newView();
    fitter =
        new Fitter(
            settings.coordinates() == Coordinates.GEODETIC,
            projection,
            smoother,
            this,
            hosts::take);
    isWanted = new boolean[table.capacity()];
    habits = new Habits(table.capacity());
    expiresAtNanos = new long[table.capacity()];
    Arrays.fill(expiresAtNanos, Nanos.NEVER);
  }

  /** Starts a frame, and expires each piece that is not good for its time. */
  void beginFrame(long nanos) {
    // A piece is good only from its start, and a host that times its frames can go back.
    long limitNanos = nanos < frameNanos ? Nanos.NEVER - 1 : nanos;
    frameS = nanos > frameNanos ? Nanos.toSeconds(nanos - frameNanos) : USUAL_FRAME_S;
    frameNanos = nanos;
    habits.beginFrame();
    for (int slot = 0, end = table.slotLimit(); slot < end; slot++) {
      if (expiresAtNanos[slot] <= limitNanos) {
        expiresAtNanos[slot] = Nanos.NEVER;
        hosts.pieceExpired(slot);
      }
    }
  }

  void want(int slot) {
    if (!isWanted[slot]) {
      isWanted[slot] = true;
      wanted.addInt(slot);
    }
  }

  int wanted() {
    return wanted.size();
  }

  /** Brings the entities that are wanted into the cache. */
  void fetchAhead() {
    table.fetchAhead(wanted);
  }

  int mostBytesOfOne() {
    return fitter.mostBytes();
  }

  /**
   * Makes the pieces that are wanted, and hands them over.
   *
   * @param holders by slot; a host may have left since it asked
   */
  void make(char[] holders) {
    fitter.begin(frameNanos, frameS);
    for (int i = 0; i < wanted.size(); i++) {
      int slot = wanted.getInt(i);
      isWanted[slot] = false;
      if (holders[slot] > 0) {
        entity.moveTo(slot).prepare(motion);
        double nextReportS = habits.secondsToNextReport(slot, motion.validAtNanos(), frameNanos);
        fitter.add(slot, motion, Math.max(nextReportS, 2 * frameS));
      }
    }
    wanted.clear();
    fitter.finish();
  }

  /** Nobody holds the entity any longer. */
  void forget(int slot) {
    expiresAtNanos[slot] = Nanos.NEVER;
    habits.forget(slot);
  }

  long expiresAtNanos(int slot) {
    return expiresAtNanos[slot];
  }

  @Override
  public boolean affords(int slot, int bytes) {
    return bytes <= habits.savedBytes(slot);
  }

  @Override
  public void made(int slot, int bytes, double spanS) {
    long endNanos =
        Double.isInfinite(spanS) ? Nanos.NEVER : frameNanos + (long) (spanS * Nanos.SECOND);
    if (hosts.anyKeepsPiece(slot)) {
      expiresAtNanos[slot] = Math.min(expiresAtNanos[slot], endNanos);
    } else {
      expiresAtNanos[slot] = endNanos;
      habits.spend(slot, bytes);
    }
  }
}
