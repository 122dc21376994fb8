package dev.reckoner.disfeed;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.interest.Interest;
import dev.reckoner.interest.Verdict;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.world.EntityTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last version 7 Receiver PDU of each radio that is on, since the world does not keep them. */
final class KeptReceivers {
  private static final int MOST = EmitterKind.TRANSMITTER.most();
  private static final int PDU_BYTES = 36;

  /** Of 16 bits, and 0 for off. */
  private static final int STATE = 20;

  /** One radio's state. The object goes with its slot. */
  static final class Kept {
    final byte[] pdu = new byte[PDU_BYTES];
    long heardAtNanos;
    long toldAtNanos;
    private boolean inUse;
    private boolean hadEntity;
  }

  private final SlotIndex slots = new SlotIndex(MOST);
  private final List<Kept> bySlot = new ArrayList<>();
  private final EntityTable entities;
  private final Interest interest;
  private final Books books;

  KeptReceivers(EntityTable entities, Interest interest, Books books) {
    this.entities = entities;
    this.interest = interest;
    this.books = books;
  }

  /** Takes a Receiver PDU that the host is getting. */
  void note(byte[] data, int at, long nowNanos) {
    if (Pdu.length(data, at) < PDU_BYTES) {
      return;
    }
    int slot = slots.find(Radios.key(data, at));
    if (Pdu.version(data, at) != 7 || Bytes.u16(data, at + STATE) == 0) {
      if (slot != SlotIndex.NONE) {
        forget(bySlot.get(slot));
      }
      return;
    }
    slot = slot == SlotIndex.NONE ? slots.add(Radios.key(data, at)) : slot;
    if (slot == SlotIndex.NONE) {
      books.count(HostFigure.CATCH_UPS_DROPPED, 1);
      return;
    }
    if (slot == bySlot.size()) {
      bySlot.add(new Kept());
    }
    Kept kept = bySlot.get(slot);
    System.arraycopy(data, at, kept.pdu, 0, PDU_BYTES);
    Pdu.putLength(kept.pdu, 0, PDU_BYTES);
    kept.heardAtNanos = kept.toldAtNanos = nowNanos;
    kept.inUse = true;
    kept.hadEntity = hasEntity(kept);
  }

  int slotLimit() {
    return bySlot.size();
  }

  /** The slot's radio, unless it has been silent for too long or has gone with its entity. */
  @Nullable Kept live(int slot, long heardAfterNanos) {
    Kept kept = bySlot.get(slot);
    if (kept.inUse) {
      boolean hasEntity = hasEntity(kept);
      if (kept.heardAtNanos <= heardAfterNanos || (kept.hadEntity && !hasEntity)) {
        forget(kept);
      }
      kept.hadEntity = hasEntity;
    }
    return kept.inUse ? kept : null;
  }

  boolean isWanted(Kept kept) {
    int slot = entities.slotOf(EntityStatePdu.key(kept.pdu, 0));
    boolean isTakenOver = slot != SlotIndex.NONE && interest.verdict(slot) == Verdict.OWN;
    return !isTakenOver && interest.wants(kept.pdu, 0, PDU_BYTES);
  }

  private boolean hasEntity(Kept kept) {
    return entities.slotOf(EntityStatePdu.key(kept.pdu, 0)) != SlotIndex.NONE;
  }

  private void forget(Kept kept) {
    kept.inUse = false;
    slots.remove(Radios.key(kept.pdu, 0));
  }
}
