package dev.reckoner.sim.harm;

import dev.reckoner.sim.oracle.Flight;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Writes and reads PDUs by the standard's offsets, with none of the box's code. */
final class Pdus {
  static final int STATE = 1;
  static final int DETONATION = 3;
  static final int START = 13;
  static final int STOP = 14;
  static final int TRANSFER = 35;
  static final int UPDATE = 67;
  static final int FROZEN = 1 << 21;
  static final int DEACTIVATED = 1 << 23;

  /** The marking's first letter tells a host which library's way of reading parts to use. */
  private static final int LIBRARY_MARK = 129;

  private Pdus() {}

  private static ByteBuffer start(int type, int family, long key, int length) {
    return ByteBuffer.allocate(length)
        .put(1, (byte) (key >>> 48))
        .put(2, (byte) type)
        .put(3, (byte) family)
        .putShort(8, (short) length)
        .putInt(12, (int) (key >>> 16))
        .putShort(16, (short) key);
  }

  static ByteBuffer state(
      Vehicle vehicle, Course path, int appearance, boolean full, boolean doubles) {
    int parts = vehicle.hasTurret ? 2 : 0;
    int fixed = full ? 144 : 72;
    ByteBuffer pdu = start(full ? STATE : UPDATE, 1, vehicle.key, fixed + 16 * parts);
    path.flight().writeTo(pdu);
    pdu.put(19, (byte) parts).putInt(full ? 84 : 68, appearance);
    if (full) {
      pdu.put(18, (byte) 1).put(20, (byte) 1);
      pdu.put(128, (byte) 1).put(LIBRARY_MARK, (byte) (doubles ? 'D' : 'F'));
    }
    for (int part = 0; part < parts; part++) {
      int at = fixed + 16 * part;
      double value = part == 0 ? path.turret() : path.turretRate();
      pdu.putInt(at + 4, 4107 + part);
      if (doubles) {
        pdu.putDouble(at + 8, value);
      } else {
        pdu.putFloat(at + 8, (float) value);
      }
    }
    return pdu.rewind();
  }

  /** A shot, a radio's or a radar's PDU or a message, told from all others by its serial. */
  static ByteBuffer other(long key, int serial, SplittableRandom random) {
    int size = 8 * random.nextInt(1, 20);
    return switch (random.nextInt(7)) {
      case 0 -> start(2, 2, key, 96).putInt(36, serial);
      case 1 -> start(DETONATION, 2, key, 104).putInt(32, serial);
      case 2 -> start(DETONATION, 2, key, 120).putInt(32, serial).put(101, (byte) 1);
      case 3 -> start(25, 4, key, 112).putInt(76, serial).put(100, (byte) 8);
      case 4 ->
          start(26, 4, key, 36 + size).putInt(32, serial).putShort(28, (short) (8 * (4 + size)));
      case 5 ->
          start(23, 6, key, 108)
              .putInt(20, serial)
              .put(25, (byte) 1)
              .put(28, (byte) 20)
              .put(29, (byte) 1)
              .put(48, (byte) 15)
              .put(93, (byte) 1);
      default -> start(20, 5, key, 48 + size).putInt(24, serial).putInt(36, 1).putInt(44, 8 * size);
    };
  }

  /** A Stop/Freeze or a Start/Resume for everybody in the exercise, to take effect at once. */
  static ByteBuffer order(
      int type, int exercise, int reason, boolean keepsTransmitting, int serial) {
    ByteBuffer pdu = start(type, 5, (long) exercise << 48 | 99L << 32, type == STOP ? 40 : 44);
    pdu.putInt(18, -1).putShort(22, (short) -1).putInt(pdu.limit() - 4, serial);
    return type == STOP
        ? pdu.put(32, (byte) reason).put(33, (byte) (keepsTransmitting ? 2 : 0))
        : pdu;
  }

  static ByteBuffer transfer(long key, int serial) {
    return start(TRANSFER, 7, key, 40)
        .putInt(24, serial)
        .putInt(30, (int) (key >>> 16))
        .putShort(34, (short) key);
  }

  static int type(ByteBuffer pdu) {
    return pdu.get(2) & 0xFF;
  }

  /**
   * A PDU as a host of version 6 gets it, less the stamp that the box renews when it repeats one.
   */
  static ByteBuffer inVersion6(ByteBuffer pdu) {
    ByteBuffer copy = ByteBuffer.allocate(pdu.limit()).put(pdu.duplicate()).rewind();
    return copy.put(0, (byte) 6).putInt(4, isEmitterState(pdu) ? 0 : pdu.getInt(4));
  }

  /** Whether it is an Emission or a Transmitter. */
  static boolean isEmitterState(ByteBuffer pdu) {
    return type(pdu) == 23 || type(pdu) == 25;
  }

  static boolean isState(ByteBuffer pdu) {
    return type(pdu) == STATE || type(pdu) == UPDATE;
  }

  static long key(ByteBuffer pdu) {
    return (pdu.get(1) & 0xFFL) << 48 | (pdu.getLong(10) & 0xFFFF_FFFF_FFFFL);
  }

  static int appearance(ByteBuffer state) {
    return state.getInt(type(state) == STATE ? 84 : 68);
  }

  /** The motion of a state, as of its arrival. {@code full} is the entity's last Entity State. */
  static Course path(ByteBuffer state, ByteBuffer full, double arrivalS) {
    int parts = type(state) == STATE ? 144 : 72;
    boolean doubles = full.get(LIBRARY_MARK) == 'D';
    boolean hasTurret = state.get(19) == 2;
    Course path =
        new Course(
            arrivalS,
            Flight.read(state, full),
            hasTurret ? part(state, parts, doubles) : 0,
            hasTurret ? part(state, parts + 16, doubles) : 0);
    return (appearance(state) & FROZEN) != 0 ? path.still() : path;
  }

  private static double part(ByteBuffer state, int at, boolean doubles) {
    return doubles ? state.getDouble(at + 8) : state.getFloat(at + 8);
  }

  /** The PDUs of a datagram from the box, by their length fields. */
  static List<ByteBuffer> split(byte[] datagram) {
    List<ByteBuffer> pdus = new ArrayList<>();
    ByteBuffer all = ByteBuffer.wrap(datagram);
    for (int at = 0, length; at < datagram.length; at += length) {
      length = all.getChar(at + 8);
      if (length < 12 || at + length > datagram.length) {
        throw new AssertionError("a host got a PDU with length " + length);
      }
      pdus.add(all.slice(at, length));
    }
    return pdus;
  }

  static String name(long key) {
    return "%d:%d:%d in exercise %d"
        .formatted(key >>> 32 & 0xFFFF, key >>> 16 & 0xFFFF, key & 0xFFFF, key >>> 48);
  }
}
