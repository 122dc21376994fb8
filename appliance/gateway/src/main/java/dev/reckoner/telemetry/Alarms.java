package dev.reckoner.telemetry;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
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
  private volatile Map<Alarm, String> inWords = Map.of();

  /** Call once a second, from one thread. */
  List<Change> advance(Map<String, Object> figures) {
    symptoms.advance(figures);
    List<Change> changes = new ArrayList<>();
    Map<Alarm, String> latest = new EnumMap<>(Alarm.class);
    latest.putAll(inWords);
    for (Alarm alarm : Alarm.values()) {
      boolean stands = details.containsKey(alarm);
      String symptom = symptoms.of(alarm, stands);
      if (symptom != null) {
        latest.put(alarm, symptom);
      }
      if (stands == (symptom != null)) {
        contraryS.remove(alarm);
      } else if (contraryS.merge(alarm, 1, Integer::sum)
          >= (stands ? alarm.clearAfterS() : alarm.raiseAfterS())) {
        contraryS.remove(alarm);
        changes.add(symptom == null ? clear(alarm) : raise(alarm, symptom));
      }
    }
    latest.keySet().retainAll(details.keySet());
    inWords = Collections.unmodifiableMap(latest);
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
    return List.copyOf(inWords.keySet());
  }

  /** Each standing alarm with its latest symptom. Any thread may call. */
  Map<Alarm, String> inWords() {
    return inWords;
  }

  /** Any thread may call. */
  void setPanelFault(@Nullable String reason) {
    symptoms.setPanelFault(reason);
  }
}
