package dev.reckoner.telemetry;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Raises and clears each alarm, once its symptom has been there, or gone, for long enough. */
final class Alarms {
  /** An alarm raised or cleared. The detail of both is the symptom that raised it. */
  record Change(Alarm alarm, boolean raised, String detail) {}

  private final Symptoms symptoms = new Symptoms();
  private final Map<Alarm, String> details = new EnumMap<>(Alarm.class);
  private final Map<Alarm, Integer> contraryS = new EnumMap<>(Alarm.class);
  private volatile List<Alarm> standing = List.of();

  /** Call once a second, from one thread. */
  List<Change> advance(Map<String, Object> figures) {
    symptoms.advance(figures);
    List<Change> changes = new ArrayList<>();
    for (Alarm alarm : Alarm.values()) {
      boolean stands = details.containsKey(alarm);
      String symptom = symptoms.of(alarm, stands);
      if (stands == (symptom != null)) {
        contraryS.remove(alarm);
      } else if (contraryS.merge(alarm, 1, Integer::sum)
          >= (stands ? alarm.clearAfterS() : alarm.raiseAfterS())) {
        contraryS.remove(alarm);
        changes.add(symptom == null ? clear(alarm) : raise(alarm, symptom));
      }
    }
    standing = List.copyOf(details.keySet());
    return changes;
  }

  private Change raise(Alarm alarm, String symptom) {
    details.put(alarm, symptom);
    return new Change(alarm, true, symptom);
  }

  private Change clear(Alarm alarm) {
    return new Change(alarm, false, requireNonNull(details.remove(alarm)));
  }

  /** Any thread may call. */
  List<Alarm> standing() {
    return standing;
  }

  /** Any thread may call. */
  void setPanelFault(@Nullable String reason) {
    symptoms.setPanelFault(reason);
  }
}
