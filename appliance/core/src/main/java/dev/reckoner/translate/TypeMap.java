package dev.reckoner.translate;

import dev.reckoner.dis.EntityType;
import java.util.List;
import java.util.stream.Collectors;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/** Applies a list of rules to entity types, and remembers the types that none of them matched. */
final class TypeMap {
  static final int MAX_LISTED = 64;

  private static final int CACHE_BITS = 10;

  private final TypeRule[] rules;
  private final LongHashSet unmatched = new LongHashSet(2 * MAX_LISTED);
  private boolean moreAreUnmatched;

  // Recent answers, so that a long list of rules costs no more than a short one. Type 0 is its own.
  private final long[] asked = new long[1 << CACHE_BITS];
  private final long[] answers = new long[1 << CACHE_BITS];

  TypeMap(List<TypeRule> rules) {
    this.rules = rules.toArray(TypeRule[]::new);
  }

  /** Seven zeros say that there is no type, and stay so. */
  long map(long type) {
    if (type == 0 || rules.length == 0) {
      return type;
    }
    int place = (int) ((type * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - CACHE_BITS));
    if (asked[place] != type) {
      TypeRule rule = firstMatch(type, false);
      if (rule == null) {
        noteUnmatched(type);
      }
      asked[place] = type;
      answers[place] = rule == null ? type : rule.apply(type);
    }
    return answers[place];
  }

  /** As {@link #map}, for the operator's questions, which must leave no trace. */
  long peek(long type) {
    TypeRule rule = type == 0 ? null : firstMatch(type, false);
    return rule == null ? type : rule.apply(type);
  }

  /** A rule for "everything else" must not turn a radio into a tank, so it has to name the kind. */
  long mapRadio(long type) {
    TypeRule rule = EntityType.kind(type) == EntityType.RADIO ? firstMatch(type, true) : null;
    return rule == null ? type : rule.apply(type);
  }

  private @Nullable TypeRule firstMatch(long type, boolean mustNameKind) {
    for (TypeRule rule : rules) {
      if (rule.from().matches(type) && (!mustNameKind || rule.namesKind())) {
        return rule;
      }
    }
    return null;
  }

  private void noteUnmatched(long type) {
    if (unmatched.size() < MAX_LISTED) {
      unmatched.add(type);
    } else {
      moreAreUnmatched |= !unmatched.contains(type);
    }
  }

  /** The first {@link #MAX_LISTED} types that matched no rule, sorted; empty if there are none. */
  String unmatched() {
    return unmatched.stream()
            .sorted(Long::compareUnsigned)
            .map(EntityType::format)
            .collect(Collectors.joining(", "))
        + (moreAreUnmatched ? " and more" : "");
  }
}
