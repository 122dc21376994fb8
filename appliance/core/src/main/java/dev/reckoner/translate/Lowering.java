package dev.reckoner.translate;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.dis.WarfarePdu;

/** Rewrites a whole version 7 PDU, at the start of an array, as version 5 or 6 has it. */
final class Lowering {
  /** Ammunition, fuel, recovery and repair. */
  private static final int OLD_CAPABILITIES = 0xF;

  private static final int OLD_LAYER_BITS = (2 << IffPdu.LAST_OLD_LAYER) - 1;

  private final WholeSystems systems;

  /** By a record's old number from 1, its new one, or 0 if it has gone. */
  private final int[] newNumbers = new int[EntityStatePdu.MAX_RECORDS + 1];

  private boolean leftOut;

  Lowering(WholeSystems systems) {
    this.systems = systems;
  }

  /** Returns the new length, or 0 if there is no such PDU. It leaves the header to the caller. */
  int lower(byte[] pdu, int length) {
    leftOut = false;
    return switch (Pdu.type(pdu, 0)) {
      case Pdu.ENTITY_STATE -> lowerState(pdu);
      case Pdu.ENTITY_STATE_UPDATE ->
          keepParts(pdu, EntityStatePdu.RECORD_COUNT, EntityStateUpdatePdu.BYTES);
      case Pdu.FIRE -> lowerFire(pdu, length);
      case Pdu.DETONATION -> lowerDetonation(pdu);
      case Pdu.EMISSION -> systems.complete(pdu, length);
      case Pdu.TRANSMITTER -> lowerTransmitter(pdu, length);
      case Pdu.IFF -> lowerIff(pdu, length);
      default -> length;
    };
  }

  /** Whether the last PDU said something that it no longer does. */
  boolean leftSomethingOut() {
    return leftOut;
  }

  private int lowerState(byte[] pdu) {
    int capabilities = Bytes.i32(pdu, EntityStatePdu.CAPABILITIES);
    leftOut = (capabilities & ~OLD_CAPABILITIES) != 0;
    Bytes.putI32(pdu, EntityStatePdu.CAPABILITIES, capabilities & OLD_CAPABILITIES);
    return keepParts(pdu, EntityStatePdu.RECORD_COUNT, EntityStatePdu.BYTES);
  }

  /** An expendable has padding where a munition has its warhead, fuse, quantity and rate. */
  private static int lowerFire(byte[] pdu, int length) {
    if (!WarfarePdu.FIRE.isOfMunition(pdu)) {
      WarfarePdu.FIRE.putDescriptor(pdu, Bytes.i64(pdu, WarfarePdu.FIRE.descriptorAt), 0, 0, 1, 0);
    }
    return length;
  }

  /** An explosion has its material and force there, which would be read as a warhead and fuse. */
  private int lowerDetonation(byte[] pdu) {
    WarfarePdu layout = WarfarePdu.DETONATION;
    if (!layout.isOfMunition(pdu)) {
      leftOut = Bytes.i64(pdu, layout.descriptorAt + Long.BYTES) != 0;
      Bytes.putI64(pdu, layout.descriptorAt + Long.BYTES, 0);
    }
    return keepParts(pdu, WarfarePdu.DETONATION_RECORD_COUNT, layout.bytes);
  }

  /** Removes the other records. A part knows its parent by its place in the list, which moves. */
  private int keepParts(byte[] pdu, int countAt, int first) {
    int count = Bytes.u8(pdu, countAt);
    int end = first;
    for (int i = 0; i < count; i++) {
      int record = first + i * VariableRecord.BYTES;
      newNumbers[i + 1] = 0;
      if (VariableRecord.isPresentPart(pdu, record)) {
        System.arraycopy(pdu, record, pdu, end, VariableRecord.BYTES);
        end += VariableRecord.BYTES;
        newNumbers[i + 1] = (end - first) / VariableRecord.BYTES;
      }
    }
    for (int part = first; part < end; part += VariableRecord.BYTES) {
      int parent = Bytes.u16(pdu, part + VariableRecord.ATTACHED_TO);
      if (parent <= count) {
        Bytes.putU16(pdu, part + VariableRecord.ATTACHED_TO, newNumbers[parent]);
      }
    }
    pdu[countAt] = (byte) ((end - first) / VariableRecord.BYTES);
    leftOut |= Bytes.u8(pdu, countAt) < count;
    return end;
  }

  private int lowerTransmitter(byte[] pdu, int length) {
    leftOut = Bytes.u16(pdu, TransmitterPdu.RECORD_COUNT) != 0;
    Bytes.putU16(pdu, TransmitterPdu.RECORD_COUNT, 0);
    return leftOut ? Math.min(length, TransmitterPdu.bytesBeforeRecords(pdu, 0)) : length;
  }

  private int lowerIff(byte[] pdu, int length) {
    int end = IffPdu.BYTES;
    if (length >= end + IffPdu.LAYER_HEADER_BYTES && Bytes.u8(pdu, end) <= IffPdu.LAST_OLD_LAYER) {
      int layerBytes = Bytes.u16(pdu, end + IffPdu.LAYER_LENGTH);
      end = layerBytes < IffPdu.LAYER_HEADER_BYTES ? length : Math.min(length, end + layerBytes);
    }
    leftOut = end < length || Bytes.u16(pdu, IffPdu.SYSTEM_DESIGNATOR) != 0;
    Bytes.putU16(pdu, IffPdu.SYSTEM_DESIGNATOR, 0);
    pdu[IffPdu.LAYERS] &= OLD_LAYER_BITS;
    return end;
  }
}
