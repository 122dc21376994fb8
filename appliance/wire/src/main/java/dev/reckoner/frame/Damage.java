package dev.reckoner.frame;

import java.util.List;

/** How badly an entity is damaged, as its appearance says. */
public enum Damage {
  NONE(0),
  SLIGHT(1),
  MODERATE(2),
  DESTROYED(3);

  private static final int SHIFT = 3;
  private static final int BITS = 3 << SHIFT;
  private static final List<Damage> BY_CODE = List.of(values());

  private final int code;

  Damage(int code) {
    this.code = code;
  }

  public static Damage of(int appearance) {
    return BY_CODE.get((appearance & BITS) >> SHIFT);
  }

  /** The appearance with this damage in place of its own. */
  public int in(int appearance) {
    return (appearance & ~BITS) | code << SHIFT;
  }
}
