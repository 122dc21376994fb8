package dev.reckoner.system.clients;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes little-endian fields one after another, so that a test can follow the format's tables. */
final class Fields {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private Fields whole(int bytes, long... values) {
    for (long value : values) {
      for (int i = 0; i < bytes; i++) {
        out.write((int) (value >> (8 * i)));
      }
    }
    return this;
  }

  Fields u8(long... values) {
    return whole(1, values);
  }

  Fields u16(long... values) {
    return whole(2, values);
  }

  Fields u32(long... values) {
    return whole(4, values);
  }

  Fields i64(long... values) {
    return whole(8, values);
  }

  Fields f32(double... values) {
    return u32(Arrays.stream(values).mapToLong(v -> Float.floatToIntBits((float) v)).toArray());
  }

  Fields f64(double... values) {
    return i64(Arrays.stream(values).mapToLong(Double::doubleToLongBits).toArray());
  }

  /** An entity type: kind, domain, country, and then the other four. */
  Fields type(int kind, int domain, int country, long... rest) {
    return u8(kind, domain).u16(country).u8(rest);
  }

  Fields text(String ascii) {
    return add(ascii.getBytes(StandardCharsets.US_ASCII));
  }

  Fields add(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  /** Adds zeros up to the offset. */
  Fields to(int offset) {
    return add(new byte[offset - out.size()]);
  }

  Fields aligned() {
    return to((out.size() + 7) / 8 * 8);
  }

  byte[] bytes() {
    return out.toByteArray();
  }
}
