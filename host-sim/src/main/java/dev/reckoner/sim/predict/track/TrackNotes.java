package dev.reckoner.sim.predict.track;

import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.report.Numbers;
import java.util.ArrayList;
import java.util.List;

/** How a track was read, and what a user should know before trusting a result from it. */
public final class TrackNotes {
  private final List<String> notes = new ArrayList<>();
  private final List<String> cautions = new ArrayList<>();

  /** The furthest that rounding may have moved a position. */
  double roundingM;

  /** The furthest that rounding may have turned an attitude. */
  double roundingDegrees;

  /** How far a row typically lies from where its neighbours put it, once rounding is removed. */
  double scatterM;

  void note(String sentence) {
    notes.add(sentence);
  }

  void caution(String sentence) {
    cautions.add(sentence);
  }

  /** Says what was done to some rows, if there were any. */
  void count(long rows, String what) {
    if (rows > 0) {
      caution(what + ": " + rows + ".");
    }
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  List<String> cautions() {
    return List.copyOf(cautions);
  }

  /** The cautions of the file, and why it cannot give a true count at these thresholds, if so. */
  public List<String> cautions(Thresholds thresholds) {
    double thresholdM = thresholds.positionM();
    List<String> all = new ArrayList<>(cautions);
    if (thresholdM <= roundingM) {
      all.add(
          "The file's rounding moves a position by up to %s m, which hides motion of that size, so the count at a threshold no larger cannot be trusted. Save more digits, or raise the threshold."
              .formatted(Numbers.brief(roundingM)));
    }
    if (thresholds.orientationDegrees() <= roundingDegrees) {
      all.add(
          "The file's rounding turns an attitude by up to %s°, so the count at an orientation threshold no larger cannot be trusted."
              .formatted(Numbers.brief(roundingDegrees)));
    }
    double leastM = Rounding.SCATTERS_IN_THRESHOLD * scatterM;
    if (thresholdM <= leastM && leastM > roundingM) {
      all.add(
          "Rows lie about %s m from where their neighbours put them, through noise, errors of timing or rows too far apart. That counts as motion, so the count at a threshold under %s m cannot be trusted."
              .formatted(Numbers.brief(scatterM), Numbers.brief(leastM)));
    }
    return all;
  }
}
