package dev.reckoner.emitters;

import dev.reckoner.dis.EntityKey;
import org.jspecify.annotations.Nullable;

/**
 * One radio, IFF system, emission system or designator. The object goes with its slot, and serves
 * another emitter once this one has gone.
 */
public final class Emitter {
  final int slot;
  EmitterKind kind = EmitterKind.TRANSMITTER;
  long owner = EntityKey.NONE;
  int number;

  /** A whole PDU. After an emission system's comes the time at which each beam was last heard. */
  byte[] data = new byte[EmitterTable.USUAL_BYTES];

  int originId;
  long source;
  long heardAtNanos;
  boolean held;

  /** When its hold began, or when it last ended with a fresh timeout. */
  long holdChangedAtNanos;

  boolean merged;

  /** The host that sent it has left. */
  boolean orphaned;

  /** The owner's emitters form a list, and the first one's previous is the last. */
  @Nullable Emitter next;

  Emitter previous = this;

  Emitter(int slot) {
    this.slot = slot;
  }

  public int slot() {
    return slot;
  }

  public EmitterKind kind() {
    return kind;
  }

  /** The key in its PDUs, which need not be that of any entity. */
  public long owner() {
    return owner;
  }

  /** What tells it from its owner's others of the kind: for a radio, the radio number. */
  public int number() {
    return number;
  }

  /** Its state as one whole PDU, at offset 0. */
  public byte[] pdu() {
    return data;
  }

  /** The ID of the origin of its last report. */
  public int originId() {
    return originId;
  }

  public long source() {
    return source;
  }

  public long heardAtNanos() {
    return heardAtNanos;
  }

  public boolean isHeld() {
    return held;
  }

  /** Whether it has beams that its last report left out. */
  public boolean isMerged() {
    return merged;
  }

  /** Its owner's next emitter. */
  public @Nullable Emitter next() {
    return next;
  }
}
