package dev.reckoner.translate;

import dev.reckoner.dis.EntityType;
import dev.reckoner.interest.TypePattern;

/**
 * Gives each type that matches {@code from} the fields that {@code to} sets, and keeps the rest.
 */
public record TypeRule(TypePattern from, TypePattern to) {
  private static final int FIELDS = 7;

  /** Reads a {@code to}. It needs every field, since one left off could mean "zero" or "kept". */
  public static TypePattern parseTarget(String text) {
    TypePattern target = TypePattern.parse(text);
    if (text.split("[:.]", -1).length != FIELDS) {
      throw new IllegalArgumentException(
          "expected all seven fields, as in 1:2:225:1:3:0:0; a * keeps that field as it is");
    }
    return target;
  }

  boolean namesKind() {
    return EntityType.kind(from.mask()) != 0;
  }

  long apply(long type) {
    return (type & ~to.mask()) | to.value();
  }
}
