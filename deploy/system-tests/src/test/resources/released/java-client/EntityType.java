package dev.reckoner.dis;

/** An entity type record, as the long that its eight bytes make. */
public final class EntityType {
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

  public static int kind(long type) {
    return (int) (type >>> 56);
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
