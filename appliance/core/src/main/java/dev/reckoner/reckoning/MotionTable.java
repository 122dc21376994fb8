package dev.reckoner.reckoning;

import java.util.ArrayList;
import java.util.List;

/** Motions by ID, packed by kind into blocks, for reckoning them all at once in every frame. */
public final class MotionTable {
  /** Takes each batch of poses, which lasts until the next. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int[] ids, Poses poses, int count);
  }

  private static final int ROTATES = 1;
  private static final int CURVES = 2;
  private static final int KINDS = 4;

  private final boolean asQuaternions;
  private final MotionBlock.Scratch scratch = new MotionBlock.Scratch();
  private final List<List<MotionBlock>> blocks = new ArrayList<>();
  private final int[] sizes = new int[KINDS];
  private final Poses poses = new Poses();

  /** By ID: 0 if absent, else 1 + its kind + {@link #KINDS} times its place among that kind. */
  private final int[] places;

  /** With {@code asQuaternions}, attitudes are left in {@link Poses#attitudes}, unsolved. */
  public MotionTable(int idLimit, boolean asQuaternions) {
    this.asQuaternions = asQuaternions;
    places = new int[idLimit];
    for (int kind = 0; kind < KINDS; kind++) {
      blocks.add(new ArrayList<>());
    }
  }

  public int size() {
    return sizes[0] + sizes[ROTATES] + sizes[CURVES] + sizes[ROTATES | CURVES];
  }

  /** Adds a copy of the motion, or replaces the ID's last. */
  public void put(int id, Motion motion) {
    int kind = (motion.rotates ? ROTATES : 0) | (motion.curves ? CURVES : 0);
    if (places[id] == 0 || (places[id] - 1) % KINDS != kind) {
      remove(id);
      append(id, kind);
    }
    int place = (places[id] - 1) / KINDS;
    block(kind, place).set(place % Poses.CAPACITY, motion, asQuaternions);
  }

  private void append(int id, int kind) {
    int place = sizes[kind]++;
    if (place == blocks.get(kind).size() * Poses.CAPACITY) {
      blocks.get(kind).add(new MotionBlock((kind & ROTATES) != 0, (kind & CURVES) != 0, scratch));
    }
    MotionBlock block = block(kind, place);
    block.ids[block.size++] = id;
    places[id] = 1 + kind + KINDS * place;
  }

  /** Does nothing if the ID is absent. */
  public void remove(int id) {
    if (places[id] == 0) {
      return;
    }
    int kind = (places[id] - 1) % KINDS;
    int place = (places[id] - 1) / KINDS;
    MotionBlock block = block(kind, place);
    block.takeLast(block(kind, --sizes[kind]), place % Poses.CAPACITY);
    places[block.ids[place % Poses.CAPACITY]] = places[id];
    places[id] = 0;
  }

  private MotionBlock block(int kind, int place) {
    return blocks.get(kind).get(place / Poses.CAPACITY);
  }

  /** Reckons every motion to the given time. */
  public void reckon(long nanos, Visitor visitor) {
    for (int kind = 0; kind < KINDS; kind++) {
      for (int place = 0; place < sizes[kind]; place += Poses.CAPACITY) {
        MotionBlock block = block(kind, place);
        block.reckon(nanos, poses, asQuaternions);
        visitor.visit(block.ids, poses, block.size);
      }
    }
  }
}
