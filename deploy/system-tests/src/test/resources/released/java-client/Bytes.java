package dev.reckoner.dis;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Big-endian fields of a byte array, read and written in place. */
public final class Bytes {
  private static final VarHandle U16 = view(char[].class);
  private static final VarHandle I32 = view(int[].class);
  private static final VarHandle I64 = view(long[].class);

  private Bytes() {}

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.BIG_ENDIAN);
  }

  public static int u8(byte[] data, int at) {
    return data[at] & 0xFF;
  }

  public static int u16(byte[] data, int at) {
    return (char) U16.get(data, at);
  }

  public static int i32(byte[] data, int at) {
    return (int) I32.get(data, at);
  }

  public static long i64(byte[] data, int at) {
    return (long) I64.get(data, at);
  }

  public static float f32(byte[] data, int at) {
    return Float.intBitsToFloat(i32(data, at));
  }

  public static double f64(byte[] data, int at) {
    return Double.longBitsToDouble(i64(data, at));
  }

  public static void putU16(byte[] data, int at, int value) {
    U16.set(data, at, (char) value);
  }

  public static void putI32(byte[] data, int at, int value) {
    I32.set(data, at, value);
  }

  public static void putI64(byte[] data, int at, long value) {
    I64.set(data, at, value);
  }

  public static void putF32(byte[] data, int at, float value) {
    putI32(data, at, Float.floatToRawIntBits(value));
  }

  public static void putF64(byte[] data, int at, double value) {
    putI64(data, at, Double.doubleToRawLongBits(value));
  }
}
