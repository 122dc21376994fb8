package dev.reckoner.poses;

import static dev.reckoner.frame.FrameFormat.PART_BYTES;

import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The articulated parts that a rate is moving, kept as the records that frames carry. A frame then
 * writes one number for each, and does not visit their entities.
 */
final class MovingParts {
  /** Parts are numbered from 1. */
  private static final int NONE = 0;

  private static final class Block {
    final Records records = new Records(PART_BYTES);
    final long[] validAtNanos = new long[Poses.CAPACITY];
    final float[] start = new float[Poses.CAPACITY];
    final float[] rate = new float[Poses.CAPACITY];

    // Each entity's parts are chained, so that any can be moved to fill a gap.
    final int[] next = new int[Poses.CAPACITY];
    final int[] previous = new int[Poses.CAPACITY];
  }

  private final List<Block> blocks = new ArrayList<>();
  private final int[] firstBySlot;
  private int size;

  MovingParts(int slots) {
    firstBySlot = new int[slots];
  }

  int size() {
    return size;
  }

  /** Takes the entity's moving parts in place of those that it had. */
  void put(Entity entity) {
    int last = NONE;
    for (int record = 0; entity.partsMove() && record < entity.recordCount(); record++) {
      float rate = entity.partRate(record);
      if (rate != 0) {
        int part = after(entity.slot(), last);
        last = part == NONE ? append(entity.slot(), last) : part;
        Block block = block(last);
        block.records.setPart(index(last), entity, record);
        block.validAtNanos[index(last)] = entity.validAtNanos();
        block.start[index(last)] = entity.reportedPartValue(record);
        block.rate[index(last)] = rate;
      }
    }
    if (after(entity.slot(), last) != NONE) {
      // It has fewer than before, which is rare enough to start afresh.
      remove(entity.slot());
      put(entity);
    }
  }

  void remove(int slot) {
    for (int part = firstBySlot[slot]; part != NONE; part = firstBySlot[slot]) {
      link(slot, NONE, after(slot, part));
      fillWithLast(part);
    }
  }

  private int append(int slot, int previous) {
    if (size == blocks.size() * Poses.CAPACITY) {
      blocks.add(new Block());
    }
    int part = ++size;
    block(part).records.size++;
    link(slot, previous, part);
    link(slot, part, NONE);
    return part;
  }

  private void fillWithLast(int part) {
    int last = size--;
    Block from = block(last);
    int i = --from.records.size;
    if (last == part) {
      return;
    }
    Block to = block(part);
    System.arraycopy(
        from.records.bytes, i * PART_BYTES, to.records.bytes, index(part) * PART_BYTES, PART_BYTES);
    to.validAtNanos[index(part)] = from.validAtNanos[i];
    to.start[index(part)] = from.start[i];
    to.rate[index(part)] = from.rate[i];
    link(from.records.slot(i), from.previous[i], part);
    link(from.records.slot(i), part, from.next[i]);
  }

  /** The entity's part after this one, or its first. */
  private int after(int slot, int part) {
    return part == NONE ? firstBySlot[slot] : block(part).next[index(part)];
  }

  private void link(int slot, int previous, int next) {
    if (previous == NONE) {
      firstBySlot[slot] = next;
    } else {
      block(previous).next[index(previous)] = next;
    }
    if (next != NONE) {
      block(next).previous[index(next)] = previous;
    }
  }

  private Block block(int part) {
    return blocks.get((part - 1) / Poses.CAPACITY);
  }

  private static int index(int part) {
    return (part - 1) % Poses.CAPACITY;
  }

  /** Moves every part to the given time, and hands them over a batch at a time. */
  void reckon(long nanos, Consumer<Records> taker) {
    for (int first = 1; first <= size; first += Poses.CAPACITY) {
      Block block = block(first);
      Records records = block.records;
      for (int i = 0; i < records.size; i++) {
        records.setPartValue(
            i,
            VariableRecord.moved(
                records.partType(i),
                block.start[i],
                block.rate[i],
                Nanos.toSeconds(nanos - block.validAtNanos[i])));
      }
      taker.accept(records);
    }
  }
}
