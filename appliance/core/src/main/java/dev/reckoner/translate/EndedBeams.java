package dev.reckoner.translate;

import dev.reckoner.collections.Deadlines;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.math.Nanos;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Remembers the beams of each system that has been raised to version 7. An old sender ends a beam
 * by leaving it out, but a version 7 receiver keeps it until it is listed as deactivated.
 */
final class EndedBeams {
  /** Past this many, a new system's vanished beams are left to time out. */
  private static final int MAX_SYSTEMS = EmitterKind.EMISSION.most();

  /** By then, any receiver has timed the system out. */
  private static final long KEPT_NANOS = 150 * Nanos.SECOND;

  private static final int MAX_BEAMS = 0xFF;
  private static final int WORDS = 256 / Long.SIZE;

  private final SlotIndex slots = new SlotIndex(MAX_SYSTEMS);
  private final Deadlines deadlines = new Deadlines(MAX_SYSTEMS);
  private final long[] keys = new long[MAX_SYSTEMS];
  private final IntConsumer forget = this::forget;

  /** By slot, one bit for each beam that receivers believe to be on. */
  private final long[] believed = new long[MAX_SYSTEMS * WORDS];

  private final long[] listed = new long[WORDS];

  /** The PDU's length so far. */
  private int length;

  /**
   * Adds the ended beams to a whole PDU, in an array that holds any datagram; returns its length.
   */
  int announce(byte[] pdu, int pduLength, long nowNanos) {
    // In whole seconds, so that the deadlines are searched no more often than that.
    deadlines.forEachDue(slots.slotLimit(), nowNanos - nowNanos % Nanos.SECOND, forget);
    length = pduLength;
    int system = EmissionPdu.BYTES;
    for (int left = EmissionPdu.systemCount(pdu, 0); left > 0; left--) {
      readBeams(pdu, system);
      int slot = slotOf(pdu, system);
      if (slot != SlotIndex.NONE) {
        deadlines.set(slot, nowNanos + KEPT_NANOS);
        endVanished(pdu, system, slot);
      }
      system = EmissionPdu.afterSystem(pdu, system);
    }
    return length;
  }

  private void readBeams(byte[] pdu, int system) {
    Arrays.fill(listed, 0);
    int beam = system + EmissionPdu.SYSTEM_BYTES;
    for (int left = EmissionPdu.beamCount(pdu, system); left > 0; left--) {
      int number = Bytes.u8(pdu, beam + EmissionPdu.BEAM_NUMBER);
      listed[number / Long.SIZE] |= 1L << number;
      pdu[beam + EmissionPdu.BEAM_STATUS] = 0;
      beam = EmissionPdu.afterBeam(pdu, beam);
    }
  }

  private int slotOf(byte[] pdu, int system) {
    long key =
        EntityStatePdu.key(pdu, 0) << Byte.SIZE | Bytes.u8(pdu, system + EmissionPdu.SYSTEM_NUMBER);
    int slot = slots.find(key);
    if (slot == SlotIndex.NONE && key != SlotIndex.NONE) {
      slot = slots.add(key);
      if (slot != SlotIndex.NONE) {
        keys[slot] = key;
      }
    }
    return slot;
  }

  private void endVanished(byte[] pdu, int system, int slot) {
    for (int word = 0; word < WORDS; word++) {
      long vanished = believed[slot * WORDS + word] & ~listed[word];
      for (; vanished != 0 && hasRoom(pdu, system); vanished &= vanished - 1) {
        insertEnded(pdu, system, word * Long.SIZE + Long.numberOfTrailingZeros(vanished));
      }
      // Any that did not fit are ended by the next PDU.
      believed[slot * WORDS + word] = listed[word] | vanished;
    }
  }

  private boolean hasRoom(byte[] pdu, int system) {
    return EmissionPdu.beamCount(pdu, system) < MAX_BEAMS
        && length + EmissionPdu.BEAM_BYTES <= Pdu.MAX_BYTES;
  }

  /** The beam has no power and no targets, for receivers that ignore its status. */
  private void insertEnded(byte[] pdu, int system, int number) {
    int beam = EmissionPdu.afterSystem(pdu, system);
    int end = beam + EmissionPdu.BEAM_BYTES;
    System.arraycopy(pdu, beam, pdu, end, length - beam);
    length += EmissionPdu.BEAM_BYTES;
    Arrays.fill(pdu, beam, end, (byte) 0);
    EmissionPdu.putWords(pdu, beam, EmissionPdu.BEAM_BYTES);
    pdu[beam + EmissionPdu.BEAM_NUMBER] = (byte) number;
    pdu[beam + EmissionPdu.BEAM_STATUS] = EmissionPdu.DEACTIVATED;
    EmissionPdu.putWords(pdu, system, end - system);
    pdu[system + EmissionPdu.SYSTEM_BEAM_COUNT]++;
  }

  private void forget(int slot) {
    slots.remove(keys[slot]);
    deadlines.set(slot, Nanos.NEVER);
    Arrays.fill(believed, slot * WORDS, (slot + 1) * WORDS, 0);
  }
}
