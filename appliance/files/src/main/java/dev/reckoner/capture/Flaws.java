package dev.reckoner.capture;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** The count of each {@link Flaw} in one capture. */
final class Flaws {
  private final Map<Flaw, LongAdder> counts = new EnumMap<>(Flaw.class);
  private int unsupportedLinkType;

  void add(Flaw flaw) {
    counter(flaw).increment();
  }

  void addUnsupportedLink(int linkType) {
    unsupportedLinkType = linkType;
    add(Flaw.UNSUPPORTED_LINK);
  }

  long count(Flaw flaw) {
    return counter(flaw).sum();
  }

  private LongAdder counter(Flaw flaw) {
    return counts.computeIfAbsent(flaw, unused -> new LongAdder());
  }

  List<String> describe() {
    List<String> lines = new ArrayList<>();
    for (Flaw flaw : Flaw.values()) {
      if (count(flaw) > 0) {
        String detail = flaw == Flaw.UNSUPPORTED_LINK ? " but " + unsupportedLinkType : "";
        lines.add(flaw.description + detail + ": " + count(flaw));
      }
    }
    return lines;
  }
}
