package dev.reckoner.box;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/**
 * A first Entity State, packed field by field from the standard and with none of the box's code.
 */
final class Newcomer {
  ByteOrder headerOrder = ByteOrder.BIG_ENDIAN;
  ByteOrder floatOrder = ByteOrder.BIG_ENDIAN;
  int version = 6;
  int lengthField = -1;
  double[] location = {-2_707_456.3, -4_353_621.8, 3_781_432.1};
  float[] orientation = {1.2f, -0.3f, 3.1f};
  double[] parts = {};
  boolean partsAsDoubles;

  /** Entity 42:7:9, marked NEWBIE. */
  static byte[] pdu(Consumer<Newcomer> mistakes) {
    Newcomer newcomer = new Newcomer();
    mistakes.accept(newcomer);
    return newcomer.pack();
  }

  void littleEndian() {
    headerOrder = floatOrder = ByteOrder.LITTLE_ENDIAN;
  }

  void at(double... xyz) {
    location = xyz;
  }

  private byte[] pack() {
    ByteBuffer out = ByteBuffer.allocate(144 + 16 * parts.length).order(headerOrder);
    out.put(new byte[] {(byte) version, 1, 1, 1}).putInt(0);
    out.putShort((short) (lengthField < 0 ? out.capacity() : lengthField)).putShort((short) 0);
    out.putShort((short) 42).putShort((short) 7).putShort((short) 9);
    out.put((byte) 1).put((byte) parts.length);
    out.put((byte) 1).put((byte) 2).putShort((short) 225).putInt(0).putLong(0);
    out.order(floatOrder).putFloat(0).putFloat(0).putFloat(0);
    out.putDouble(location[0]).putDouble(location[1]).putDouble(location[2]);
    out.putFloat(orientation[0]).putFloat(orientation[1]).putFloat(orientation[2]);
    out.putInt(0).put((byte) 2);
    out.position(128).put((byte) 1).put("NEWBIE".getBytes(StandardCharsets.US_ASCII));
    for (int i = 0; i < parts.length; i++) {
      out.position(144 + 16 * i).order(headerOrder).putInt(0).putInt(4107).order(floatOrder);
      if (partsAsDoubles) {
        out.putDouble(parts[i]);
      } else {
        out.putFloat((float) parts[i]);
      }
    }
    return out.array();
  }
}
