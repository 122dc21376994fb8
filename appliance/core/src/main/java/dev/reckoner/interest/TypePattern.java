package dev.reckoner.interest;

/** Entity types such as {@code 1:2:*:1}. Fields left off the end match anything. */
public record TypePattern(long mask, long value) {
  private static final int[] FIELD_BITS = {8, 8, 16, 8, 8, 8, 8};

  public static TypePattern parse(String text) {
    String[] fields = text.split("[:.]", -1);
    if (fields.length > FIELD_BITS.length) {
      throw new IllegalArgumentException("an entity type has at most 7 fields");
    }
    long mask = 0;
    long value = 0;
    int shift = Long.SIZE;
    for (int i = 0; i < fields.length; i++) {
      String field = fields[i].strip();
      long most = (1L << FIELD_BITS[i]) - 1;
      shift -= FIELD_BITS[i];
      if (field.matches("\\d{1,5}") && Long.parseLong(field) <= most) {
        mask |= most << shift;
        value |= Long.parseLong(field) << shift;
      } else if (!field.equals("*")) {
        throw new IllegalArgumentException("field " + (i + 1) + " must be * or from 0 to " + most);
      }
    }
    return new TypePattern(mask, value);
  }

  public boolean matches(long entityType) {
    return (entityType & mask) == value;
  }
}
