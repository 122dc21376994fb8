package dev.reckoner.inspect;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Picture;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.PictureJson;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs one capture through a box, and prints the result on standard output as text or JSON. */
public final class Inspection {
  private final CaptureOptions source;
  private final BoxSettings settings;
  private final boolean json;
  private final Set<String> warnings = new LinkedHashSet<>();

  public Inspection(CaptureOptions source, BoxSettings settings, boolean json) {
    this.source = source;
    this.settings = settings;
    this.json = json;
  }

  /** What was wrong with the parts of the capture that have been read. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Reads the whole capture, and prints what it holds. */
  public void printSummary() throws IOException {
    try (CaptureReader capture = source.open()) {
      CaptureRun run = new CaptureRun(capture, settings);
      Summary summary = Summary.of(run);
      Timeline timeline = new Timeline(capture.bookmarks(), capture.gaps());
      if (json) {
        Map<String, Object> all = summary.asMap();
        all.putAll(timeline.asMap());
        print(JSON.std.asString(all) + "\n");
      } else {
        print(SummaryText.of(summary) + timeline.text());
      }
      takeWarnings(run);
    }
  }

  /**
   * Prints the picture at each time, in the order given. The capture is read in order of time, so a
   * picture that is taken before its turn waits for it.
   */
  public void printPictures(List<Double> timesS) throws IOException {
    List<Integer> byTime =
        IntStream.range(0, timesS.size())
            .boxed()
            .sorted(Comparator.comparing(timesS::get))
            .toList();
    boolean seeks = CaptureOptions.canSeek(settings.world());
    PictureJson pictures = new PictureJson(System.out);
    Map<Integer, Picture> waiting = new HashMap<>();
    int turn = 0;
    for (int taken = 0; taken < byTime.size(); ) {
      try (CaptureReader capture = source.open()) {
        long nanos = Nanos.ofSeconds(timesS.get(byTime.get(taken)));
        if (seeks) {
          capture.seek(nanos);
        }
        CaptureRun run = new CaptureRun(capture, settings);
        for (int first = taken; taken < byTime.size(); taken++) {
          long reachedNanos = nanos;
          nanos = Nanos.ofSeconds(timesS.get(byTime.get(taken)));
          if (seeks && taken > first && capture.isWorthSeeking(reachedNanos, nanos)) {
            break;
          }
          waiting.put(
              byTime.get(taken),
              run.pictureAt(nanos, json ? Coordinates.ECEF : Coordinates.GEODETIC));
          for (Picture due; (due = waiting.remove(turn)) != null; turn++) {
            printPicture(pictures, due, timesS.get(turn), turn == 0);
          }
        }
        takeWarnings(run);
      }
    }
  }

  private void printPicture(PictureJson pictures, Picture picture, double timeS, boolean first)
      throws IOException {
    if (json) {
      pictures.write(picture, timeS);
      checkOutput();
    } else {
      print((first ? "" : "\n") + PictureText.of(picture, timeS));
    }
  }

  private void takeWarnings(CaptureRun run) {
    warnings.addAll(run.capture.warnings());
    // After a jump, a recording gives nothing if nothing is live by then.
    if (run.isEmpty() && !run.capture.hasSkipped()) {
      warnings.add(source.noDis(run.capture));
    }
  }

  private static void print(String text) {
    System.out.print(text);
    checkOutput();
  }

  private static void checkOutput() {
    if (System.out.checkError()) {
      throw new BadInputException("cannot write to standard output");
    }
  }
}
