package dev.reckoner.emitters;

import static java.util.Objects.requireNonNull;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The emitters, by slot, by owner, and by owner, kind and number. */
public final class EmitterTable {
  public static final int SLOTS = Stream.of(EmitterKind.values()).mapToInt(EmitterKind::most).sum();

  /** Every slot has this much, which holds a radio or a system of two beams. */
  static final int USUAL_BYTES = 192;

  /** The space that all longer states share. */
  public static final int MAX_LONG_STATE_BYTES = 2 << 20;

  private final FigureValues<CoreFigure> counters;
  private final SlotIndex owners = new SlotIndex(SLOTS);
  private final SlotIndex slots = new SlotIndex(SLOTS);
  private final List<@Nullable Emitter> firstByOwner = new ArrayList<>();
  private final List<Emitter> bySlot = new ArrayList<>();
  private int longStateBytes;

  EmitterTable(FigureValues<CoreFigure> counters) {
    this.counters = counters;
  }

  /** Every slot in use is below this. */
  public int slotLimit() {
    return bySlot.size();
  }

  /** The emitter in a slot below the limit, or null. */
  public @Nullable Emitter at(int slot) {
    Emitter emitter = bySlot.get(slot);
    return emitter.owner == EntityKey.NONE ? null : emitter;
  }

  /** For rare passes, since the caller's lambda may be garbage. */
  public void forEach(Consumer<Emitter> visitor) {
    bySlot.stream().filter(emitter -> emitter.owner != EntityKey.NONE).forEach(visitor);
  }

  /** The owner's oldest emitter, from which {@link Emitter#next} leads to the rest; or null. */
  public @Nullable Emitter firstOf(long owner) {
    int ownerSlot = owners.find(owner);
    return ownerSlot == SlotIndex.NONE ? null : firstByOwner.get(ownerSlot);
  }

  public @Nullable Emitter find(long owner, EmitterKind kind, int number) {
    int ownerSlot = owners.find(owner);
    int slot = ownerSlot == SlotIndex.NONE ? ownerSlot : slots.find(key(ownerSlot, kind, number));
    return slot == SlotIndex.NONE ? null : bySlot.get(slot);
  }

  @SuppressWarnings("EnumOrdinal") // The key never leaves this table.
  private static long key(int ownerSlot, EmitterKind kind, int number) {
    return (long) ownerSlot << 32 | (long) kind.ordinal() << 24 | number;
  }

  /** An emitter with no state yet, or null if its kind is at its cap. */
  @Nullable Emitter add(long owner, EmitterKind kind, int number) {
    if (counters.get(kind.gauge) == kind.most()) {
      return null;
    }
    counters.add(kind.gauge, 1);
    int ownerSlot = owners.find(owner);
    if (ownerSlot == SlotIndex.NONE) {
      ownerSlot = owners.add(owner);
      if (ownerSlot == firstByOwner.size()) {
        firstByOwner.add(null);
      }
    }
    int slot = slots.add(key(ownerSlot, kind, number));
    if (slot == bySlot.size()) {
      bySlot.add(new Emitter(slot));
    }
    Emitter emitter = bySlot.get(slot);
    emitter.owner = owner;
    emitter.kind = kind;
    emitter.number = number;
    emitter.held = false;
    emitter.holdChangedAtNanos = 0;
    link(emitter, ownerSlot);
    return emitter;
  }

  private void link(Emitter emitter, int ownerSlot) {
    Emitter first = firstByOwner.get(ownerSlot);
    emitter.next = null;
    if (first == null) {
      emitter.previous = emitter;
      firstByOwner.set(ownerSlot, emitter);
    } else {
      emitter.previous = first.previous;
      first.previous.next = emitter;
      first.previous = emitter;
    }
  }

  /** Its link to the next stays, so a walk over an owner's emitters may remove them as it goes. */
  void remove(Emitter emitter) {
    int ownerSlot = owners.find(emitter.owner);
    Emitter first = requireNonNull(firstByOwner.get(ownerSlot));
    (emitter.next == null ? first : emitter.next).previous = emitter.previous;
    if (first.slot != emitter.slot) {
      emitter.previous.next = emitter.next;
    } else {
      firstByOwner.set(ownerSlot, emitter.next);
      if (emitter.next == null) {
        owners.remove(emitter.owner);
      }
    }
    slots.remove(key(ownerSlot, emitter.kind, emitter.number));
    counters.add(emitter.kind.gauge, -1);
    emitter.owner = EntityKey.NONE;
    if (emitter.data.length > USUAL_BYTES) {
      longStateBytes -= emitter.data.length;
      emitter.data = new byte[USUAL_BYTES];
    }
  }

  /** Replaces the emitter's bytes, or returns false if there is no space for them. */
  boolean store(Emitter emitter, byte[] data, int at, int length) {
    if (length > emitter.data.length) {
      // Some slack saves growing again for each target that a beam gains.
      int bytes = length + length / 4;
      int growth = bytes - (emitter.data.length > USUAL_BYTES ? emitter.data.length : 0);
      if (longStateBytes + growth > MAX_LONG_STATE_BYTES) {
        return false;
      }
      longStateBytes += growth;
      emitter.data = new byte[bytes];
    }
    System.arraycopy(data, at, emitter.data, 0, length);
    return true;
  }
}
