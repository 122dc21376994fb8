package dev.reckoner.framefeed;

import java.util.function.IntBinaryOperator;

/** What a frame host's next frame must hold of each entity, as bits in one byte for each slot. */
final class Marks {
  /** The host has been told of it. Every other mark is a change that waits. */
  static final int DESCRIBED = FrameFeed.FIRST_MARK;

  static final int DESCRIBE = DESCRIBED << 1;
  static final int POSE = DESCRIBED << 2;

  /** All its parts are wanted, and not just those that move. */
  static final int ALL_PARTS = DESCRIBED << 3;

  /** Its piece has run out, though nothing has changed. */
  static final int EXPIRED = DESCRIBED << 4;

  /**
   * A compact host needs its moving parts, if it has any. The mark stays for as long as they go as
   * values, and not with their rates.
   */
  static final int MOVING_PARTS = DESCRIBED << 5;

  static final int REPORTED = FrameFeed.REPORT_FLAG;
  static final int ANY_CHANGE = ~DESCRIBED;
  static final int PIECE = POSE | EXPIRED;

  private final byte[] bySlot;
  private final IntBinaryOperator search;

  Marks(byte[] bySlot, IntBinaryOperator search) {
    this.bySlot = bySlot;
    this.search = search;
  }

  /** Whether the slot has any of these. */
  boolean has(int slot, int marks) {
    return (bySlot[slot] & marks) != 0;
  }

  void add(int slot, int marks) {
    bySlot[slot] |= (byte) marks;
  }

  void keepOnly(int slot, int marks) {
    bySlot[slot] &= (byte) marks;
  }

  /** The first slot that has any of these, or -1. */
  int first(int marks) {
    return search.applyAsInt(0, marks);
  }

  int after(int slot, int marks) {
    return search.applyAsInt(slot + 1, marks);
  }
}
