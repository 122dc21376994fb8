package dev.reckoner.poses;

import static dev.reckoner.poses.Takers.NO_ORDER;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.MotionTable;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.reckoning.Smoother;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import java.util.function.Consumer;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The poses and moving parts of some entities in one set of axes, made once for all the hosts that
 * share them. A host holds the entities that it is shown, orders a time, and refreshes those that
 * have changed. A compact host gets pieces in place of the poses, and only those that it asks for.
 */
public final class View implements MotionTable.Visitor {
  private static final byte STALE = 1;

  /** It stands still, so it needs no pose once it has settled. */
  private static final byte RESTING = 2;

  private static final byte LISTED_AS_RESTING = 4;

  final PoseSettings settings;
  final Takers takers = new Takers();

  /** Hosts share a view only if this is equal too. */
  Object likeness;

  private final EntityTable table;
  private final Entity entity;
  private final MotionTable motions;
  private final @Nullable Smoother smoother;
  private final @Nullable Projection projection;
  private final Motion motion = new Motion();
  private final MovingParts parts;
  private final Records poseRecords = new Records(FrameFormat.POSE_BYTES);
  private final Records partRecords = new Records(FrameFormat.PART_BYTES);
  private final Consumer<Records> handOut = takers::take;

  // By slot.
  private final char[] holders;
  private final byte[] marks;

  private final IntArrayList stale = new IntArrayList();
  private final IntArrayList resting = new IntArrayList();
  private final IntArrayList settled = new IntArrayList();

  /** Made for the first compact host. */
  private @Nullable Pieces pieces;

  private long piecesBegunNanos = NO_ORDER;
  private int entitiesHeld;
  private int mostEntitiesRead;

  View(EntityTable table, PoseSettings settings, Object likeness) {
    this.settings = settings;
    this.likeness = likeness;
    this.table = table;
    entity = table.newView();
    parts = new MovingParts(table.capacity());
    holders = new char[table.capacity()];
    marks = new byte[table.capacity()];
    smoother =
        settings.smoothingS() > 0
            ? new Smoother(table.capacity(), settings.smoothingS(), settings.snapM())
            : null;
    projection =
        switch (settings.coordinates()) {
          case ECEF -> null;
          case GEODETIC -> new GeodeticProjection();
          case LOCAL -> new LocalProjection(settings.origin());
        };
    motions =
        smoother != null
            ? smoother.motions()
            : new MotionTable(table.capacity(), projection != null);
  }

  /** How many entities at least one host holds. */
  public int entitiesHeld() {
    return entitiesHeld;
  }

  /** How many entities it has taken memory for. */
  public int mostEntitiesRead() {
    return mostEntitiesRead;
  }

  /** How many of the poses last delivered were an entity's last for now. */
  public int posesEnded() {
    return settled.size();
  }

  public void hold(int slot) {
    entitiesHeld += holders[slot]++ == 0 ? 1 : 0;
  }

  public void release(int slot) {
    if (--holders[slot] == 0) {
      entitiesHeld--;
      marks[slot] &= ~RESTING;
      motions.remove(slot);
      parts.remove(slot);
      if (pieces != null) {
        pieces.forget(slot);
      }
    }
  }

  /**
   * Has a held entity read again, and gives it a pose in the next delivery even if it stands still.
   */
  public void refresh(int slot) {
    if ((marks[slot] & STALE) == 0) {
      marks[slot] |= STALE;
      stale.addInt(slot);
    }
  }

  /** Whether it keeps every entity's motion for such a host, which takes most of its memory. */
  public boolean keepsMotionsFor(PoseTaker taker) {
    return smoother != null || !taker.isCompact();
  }

  /** Whether it does for any of its hosts. */
  public boolean keepsMotions() {
    return takers.stream().anyMatch(this::keepsMotionsFor);
  }

  /** Has a held entity's piece made in the next delivery. */
  public void wantPiece(int slot) {
    pieces().want(slot);
  }

  /** When a compact host will need the entity's next piece, at the latest. */
  public long pieceExpiresAtNanos(int slot) {
    return pieces().expiresAtNanos(slot);
  }

  private Pieces pieces() {
    if (pieces == null) {
      pieces = new Pieces(table, settings, projection, smoother, takers);
    }
    return pieces;
  }

  /** One of an entity's parts, with this value. It lasts until the next call. */
  public Records part(Entity of, int record, float value) {
    partRecords.size = 1;
    partRecords.setPart(0, of, record);
    partRecords.setPartValue(0, value);
    return partRecords;
  }

  /**
   * An entity's parts that no rate moves, those that one does as of this time, or both. They last
   * until the next call.
   */
  public Records parts(Entity of, boolean still, boolean moving, long nanos) {
    partRecords.size = 0;
    for (int record = 0; record < of.recordCount(); record++) {
      boolean moves = of.partRate(record) != 0;
      if (moves ? moving : still) {
        partRecords.setPart(partRecords.size++, of, record);
        if (moves) {
          partRecords.setPartValue(partRecords.size - 1, of.partValue(record, nanos));
        }
      }
    }
    return partRecords;
  }

  /**
   * Asks for poses as of this time, in the next {@link PoseStage#deliver}. The compact hosts of one
   * view must order the same time, and hear at once which of their pieces have expired by then.
   */
  public void order(PoseTaker taker, long validAtNanos) {
    if (taker.isCompact() && piecesBegunNanos != validAtNanos) {
      piecesBegunNanos = validAtNanos;
      pieces().beginFrame(validAtNanos);
    }
    takers.order(taker, validAtNanos);
  }

  void deliver() {
    boolean delivered = false;
    for (long nanos = takers.nextDelivery(); nanos != NO_ORDER; nanos = takers.nextDelivery()) {
      deliver(nanos);
      delivered = true;
    }
    if (delivered) {
      dropSettled();
      piecesBegunNanos = NO_ORDER;
    }
  }

  /** Reckons once, for all who ordered this time. */
  private void deliver(long nanos) {
    if (smoother != null) {
      smoother.beginFrame(nanos);
    }
    readStale();
    listSettled();
    boolean anyWhole = takers.serve(false);
    if (anyWhole || smoother != null) {
      mostEntitiesRead = Math.max(mostEntitiesRead, entitiesHeld);
    }
    if (anyWhole) {
      takers.begin(motions.size(), FrameFormat.POSE_BYTES, parts.size());
      motions.reckon(nanos, this);
      takers.endPoses();
      parts.reckon(nanos, handOut);
    } else if (smoother != null) {
      smoother.relax();
    }
    if (takers.serve(true)) {
      deliverPieces(pieces());
    }
  }

  private void deliverPieces(Pieces due) {
    // Settling ends an offset at once, which a piece cannot foresee.
    for (int i = 0; smoother != null && i < settled.size(); i++) {
      takers.pieceExpired(settled.getInt(i));
      due.want(settled.getInt(i));
    }
    due.fetchAhead();
    takers.begin(due.wanted(), due.mostBytesOfOne(), 0);
    due.make(holders);
    takers.endPoses();
  }

  private void readStale() {
    for (int i = 0; i < stale.size(); i++) {
      int slot = stale.getInt(i);
      marks[slot] &= LISTED_AS_RESTING;
      if (holders[slot] > 0) {
        read(slot);
      }
    }
    stale.clear();
  }

  private void read(int slot) {
    parts.put(entity.moveTo(slot));
    entity.prepare(motion);
    if (smoother != null) {
      smoother.put(slot, motion);
    } else {
      motions.put(slot, motion);
    }
    if (!motion.moves()) {
      if (marks[slot] == 0) {
        resting.addInt(slot);
      }
      marks[slot] = RESTING | LISTED_AS_RESTING;
    }
  }

  private void listSettled() {
    settled.clear();
    for (int i = resting.size() - 1; i >= 0; i--) {
      int slot = resting.getInt(i);
      if ((marks[slot] & RESTING) == 0) {
        marks[slot] = 0;
        resting.fastUnorderedRemove(i);
      } else if (smoother == null || smoother.settle(slot)) {
        settled.addInt(slot);
      }
    }
  }

  @Override
  public void visit(int[] slots, Poses poses, int count) {
    if (smoother != null) {
      smoother.apply(slots, poses, count);
    }
    if (projection != null) {
      projection.apply(poses, count);
    }
    if (smoother != null || projection != null) {
      poses.attitudes.solve(count);
    }
    poseRecords.setPoses(slots, poses, count);
    takers.take(poseRecords);
  }

  private void dropSettled() {
    for (int i = 0; i < settled.size(); i++) {
      int slot = settled.getInt(i);
      if ((marks[slot] & RESTING) != 0) {
        marks[slot] &= ~RESTING;
        drop(slot);
      }
    }
  }

  private void drop(int slot) {
    if (smoother == null) {
      motions.remove(slot);
      return;
    }
    motions.park(slot);
    takers.missedRest(slot);
  }
}
