package dev.reckoner.reckoning;

import static dev.reckoner.reckoning.Motion.CURVES;
import static dev.reckoner.reckoning.Motion.ROTATES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Motions by ID, packed by kind into blocks, for reckoning them all at once in every frame. */
public final class MotionTable {
  /** Takes each batch of poses, which lasts until the next. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int[] ids, Poses poses, int count);
  }

  /** Kept, but not reckoned. */
  private static final int PARKED = Motion.KINDS;

  private static final int KINDS = 8;

  private final boolean asQuaternions;
  private final boolean withOffsets;
  private final MotionBlock.Scratch scratch = new MotionBlock.Scratch();
  private final List<List<MotionBlock>> blocks = new ArrayList<>();

  /** A block for one motion, of each kind. */
  private final MotionBlock[] singles;

  private final int[] sizes = new int[KINDS];
  private final Poses poses = new Poses();

  /** By ID: 0 if absent, else 1 + its kind + {@link #KINDS} times its place among that kind. */
  private final int[] places;

  /** With {@code asQuaternions}, attitudes are left in {@link Poses#attitudes}, unsolved. */
  public MotionTable(int idLimit, boolean asQuaternions) {
    this(idLimit, asQuaternions, false);
  }

  MotionTable(int idLimit, boolean asQuaternions, boolean withOffsets) {
    this.asQuaternions = asQuaternions;
    this.withOffsets = withOffsets;
    places = new int[idLimit];
    singles = new MotionBlock[withOffsets ? PARKED : 0];
    Arrays.setAll(singles, this::newBlock);
    for (int kind = 0; kind < KINDS; kind++) {
      blocks.add(new ArrayList<>());
    }
  }

  private MotionBlock newBlock(int kind) {
    return new MotionBlock((kind & ROTATES) != 0, (kind & CURVES) != 0, withOffsets, scratch);
  }

  /** How many motions are reckoned. */
  public int size() {
    return sizes[0] + sizes[ROTATES] + sizes[CURVES] + sizes[ROTATES | CURVES];
  }

  /** Adds a copy of the motion, or replaces the ID's last. */
  public void put(int id, Motion motion) {
    int kind = motion.kind();
    if (places[id] == 0) {
      append(id, kind);
    } else if (kind(places[id]) != kind) {
      int old = places[id];
      append(id, kind).copyOffset(indexInBlock(id), block(old), index(old));
      vacate(old);
    }
    block(places[id]).set(indexInBlock(id), motion, asQuaternions);
  }

  /** Keeps the ID's motion without reckoning it, until the next {@link #put}. */
  public void park(int id) {
    int old = places[id];
    MotionBlock parked = append(id, kind(old) | PARKED);
    parked.copy(indexInBlock(id), block(old), index(old));
    parked.copyOffset(indexInBlock(id), block(old), index(old));
    vacate(old);
  }

  /** Does nothing if the ID is absent. */
  public void remove(int id) {
    if (places[id] != 0) {
      vacate(places[id]);
      places[id] = 0;
    }
  }

  private MotionBlock append(int id, int kind) {
    if (sizes[kind] == blocks.get(kind).size() * Poses.CAPACITY) {
      blocks.get(kind).add(newBlock(kind));
    }
    places[id] = 1 + kind + KINDS * sizes[kind]++;
    MotionBlock block = block(places[id]);
    block.ids[block.size++] = id;
    return block;
  }

  /** Fills a place with the last motion of its kind. */
  private void vacate(int place) {
    int last = 1 + kind(place) + KINDS * --sizes[kind(place)];
    MotionBlock lastBlock = block(last);
    lastBlock.size--;
    if (last != place) {
      block(place).copy(index(place), lastBlock, index(last));
      block(place).copyOffset(index(place), lastBlock, index(last));
      places[lastBlock.ids[index(last)]] = place;
    }
  }

  private static int kind(int place) {
    return (place - 1) % KINDS;
  }

  private static int index(int place) {
    return (place - 1) / KINDS % Poses.CAPACITY;
  }

  private MotionBlock block(int place) {
    return blocks.get(kind(place)).get((place - 1) / KINDS / Poses.CAPACITY);
  }

  int indexInBlock(int id) {
    return index(places[id]);
  }

  /** Those of the ID's block. */
  Offsets offsets(int id) {
    return Objects.requireNonNull(block(places[id]).offsets);
  }

  /** Whether it is reckoning this very motion for the ID. */
  boolean reckons(int id, Motion motion) {
    int place = places[id];
    if (place == 0
        || kind(place) != motion.kind()
        || !block(place).isValidAt(index(place), motion.validAtNanos)) {
      return false;
    }
    singles[motion.kind()].set(0, motion, asQuaternions);
    return block(place).matches(index(place), singles[motion.kind()]);
  }

  /** Writes one ID's pose at index 0, without its offset. Returns false if the ID is absent. */
  boolean reckonOne(int id, long nanos, Poses out) {
    if (places[id] == 0) {
      return false;
    }
    MotionBlock single = singles[kind(places[id]) & ~PARKED];
    single.copy(0, block(places[id]), indexInBlock(id));
    single.size = 1;
    single.reckon(nanos, out, asQuaternions);
    return true;
  }

  void relaxOffsets(Spring step) {
    for (int kind = 0; kind < PARKED; kind++) {
      for (int first = 0; first < sizes[kind]; first += Poses.CAPACITY) {
        MotionBlock block = blocks.get(kind).get(first / Poses.CAPACITY);
        Objects.requireNonNull(block.offsets).relax(step, block.size);
      }
    }
  }

  /** Reckons every motion to the given time. */
  public void reckon(long nanos, Visitor visitor) {
    for (int kind = 0; kind < PARKED; kind++) {
      for (int first = 0; first < sizes[kind]; first += Poses.CAPACITY) {
        MotionBlock block = blocks.get(kind).get(first / Poses.CAPACITY);
        block.reckon(nanos, poses, asQuaternions);
        visitor.visit(block.ids, poses, block.size);
      }
    }
  }
}
