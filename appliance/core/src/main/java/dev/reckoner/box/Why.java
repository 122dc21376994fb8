package dev.reckoner.box;

import dev.reckoner.dis.EntityKey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers "why can't I see it?" for an {@link EntityName}, and "hear it?" for a radio. */
public final class Why implements Inquiry {
  public static final int MAX_MATCHES = 20;
  private static final int EXERCISES = 256;

  /** An ID, and then a radio's number. */
  private static final Pattern RADIO = Pattern.compile("(.*):(\\d{1,5})");

  private static final int NO_RADIO = -1;

  private final EntityName wanted;
  private final int radioNumber;
  private final EntitySearch search;
  private final List<String> lines = new ArrayList<>();
  private boolean searching;
  private int explained;
  private int exercise;

  public Why(String typed) {
    Matcher radio = RADIO.matcher(typed.strip());
    boolean isRadio = radio.matches() && EntityKey.isId(radio.group(1));
    wanted = EntityName.of(isRadio ? radio.group(1) : typed);
    radioNumber = isRadio ? Integer.parseInt(radio.group(2)) : NO_RADIO;
    search = new EntitySearch(wanted, MAX_MATCHES);
    searching = !isRadio;
  }

  /** The whole answer at once, for a box in virtual time. */
  public static List<String> explain(Box box, String typed, long nowNanos) {
    Why why = new Why(typed);
    for (boolean more = true; more; ) {
      more = why.step(box, nowNanos);
    }
    return why.lines();
  }

  @Override
  public boolean step(Box box, long nowNanos) {
    if (searching) {
      searching = search.step(box, nowNanos);
      return true;
    }
    Explanation explanation = new Explanation(box, nowNanos, lines);
    if (explained < MAX_MATCHES && explainNextMatch(explanation)) {
      explained++;
      return true;
    }
    if (wanted.id() == EntityKey.NONE) {
      return false;
    }
    long key = EntityKey.inExercise(exercise++, wanted.id());
    if (radioNumber != NO_RADIO) {
      explanation.addRadio(key, radioNumber);
    } else if (box.world().entities().find(key) == null) {
      explanation.addRadiosOf(key);
    }
    return exercise < EXERCISES;
  }

  private boolean explainNextMatch(Explanation explanation) {
    Long live = search.nextLive();
    if (live != null) {
      explanation.addEntity(live);
      return true;
    }
    Long gone = search.nextGone();
    if (gone != null) {
      explanation.addPast(gone);
    }
    return gone != null;
  }

  /** Once all is done: lines for the operator, about every exercise in which a match is or was. */
  public List<String> lines() {
    if (lines.isEmpty()) {
      return List.of(
          radioNumber == NO_RADIO
              ? wanted.text() + ": never heard"
              : Explanation.radioName(wanted.id(), radioNumber)
                  + ": no Transmitter is known, so its Signals pass every radio filter");
    }
    List<String> answer = new ArrayList<>(lines);
    if (search.matches() > MAX_MATCHES) {
      answer.add(
          "Only the first "
              + MAX_MATCHES
              + " of "
              + search.matches()
              + " matches are shown. `reckoner entities` lists all that are live.");
    }
    return answer;
  }
}
