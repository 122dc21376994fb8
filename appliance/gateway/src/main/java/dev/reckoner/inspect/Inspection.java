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
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs one capture through a box, and prints the result on standard output as text or JSON. */
public final class Inspection {
  private final CaptureRun run;
  private final boolean json;

  public Inspection(CaptureReader capture, BoxSettings settings, boolean json) {
    run = new CaptureRun(capture, settings);
    this.json = json;
  }

  /** Whether the capture holds no DIS at all. */
  public boolean isEmpty() {
    return run.isEmpty();
  }

  /** Reads the whole capture, and prints what it holds. */
  public void printSummary() throws IOException {
    Summary summary = Summary.of(run);
    print(json ? JSON.std.asString(summary.asMap()) + "\n" : SummaryText.of(summary));
  }

  /**
   * Prints the picture at each time, in the order given. The capture is read once, so a picture
   * that is taken before its turn waits for it.
   */
  public void printPictures(List<Double> timesS) throws IOException {
    PictureJson pictures = new PictureJson(System.out);
    Map<Integer, Picture> waiting = new HashMap<>();
    int turn = 0;
    for (int index :
        IntStream.range(0, timesS.size())
            .boxed()
            .sorted(Comparator.comparing(timesS::get))
            .toList()) {
      waiting.put(
          index,
          run.pictureAt(
              Nanos.ofSeconds(timesS.get(index)), json ? Coordinates.ECEF : Coordinates.GEODETIC));
      for (Picture due; (due = waiting.remove(turn)) != null; turn++) {
        if (json) {
          pictures.write(due, timesS.get(turn));
          checkOutput();
        } else {
          print((turn == 0 ? "" : "\n") + PictureText.of(due, timesS.get(turn)));
        }
      }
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
