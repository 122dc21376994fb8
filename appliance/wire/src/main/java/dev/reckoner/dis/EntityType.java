package dev.reckoner.dis;

/** An entity type record, as the long that its eight bytes make. */
public final class EntityType {
  public static final int RADIO = 7;

  private static final int MUNITION = 2;
  private static final int EXPENDABLE = 8;
  private static final int FIELDS = 7;
  private static final int COUNTRY_FIELD = 2;

  private EntityType() {}

  public static long of(
      int kind, int domain, int country, int category, int subcategory, int specific, int extra) {
    return (long) kind << 56
        | (long) domain << 48
        | (long) country << 32
        | (long) category << 24
        | (long) subcategory << 16
        | (long) specific << 8
        | extra;
  }

  /** Reads what {@link #format} writes. */
  public static long parse(String text) {
    String[] fields = text.strip().split(":", -1);
    boolean valid = fields.length == FIELDS;
    long type = 0;
    for (int i = 0; valid && i < FIELDS; i++) {
      int bits = i == COUNTRY_FIELD ? Short.SIZE : Byte.SIZE;
      int value = fields[i].matches("\\d{1,5}") ? Integer.parseInt(fields[i]) : -1;
      valid = value >>> bits == 0;
      type = type << bits | value;
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "expected a type of seven numbers, such as 1:2:225:1:3:0:0, each from 0 to 255 but for the country");
    }
    return type;
  }

  public static int kind(long type) {
    return (int) (type >>> 56);
  }

  /** Whether it is a munition, or an expendable such as a flare. */
  public static boolean isMunition(long type) {
    return kind(type) == MUNITION || kind(type) == EXPENDABLE;
  }

  public static int domain(long type) {
    return (int) (type >>> 48) & 0xFF;
  }

  /** As {@code kind:domain:country:category:subcategory:specific:extra}. */
  public static String format(long type) {
    return kind(type)
        + ":"
        + domain(type)
        + ":"
        + (type >>> 32 & 0xFFFF)
        + ":"
        + (type >>> 24 & 0xFF)
        + ":"
        + (type >>> 16 & 0xFF)
        + ":"
        + (type >>> 8 & 0xFF)
        + ":"
        + (type & 0xFF);
  }
}
