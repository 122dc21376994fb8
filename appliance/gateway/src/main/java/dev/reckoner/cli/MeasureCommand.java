package dev.reckoner.cli;

import dev.reckoner.capacity.Measurement;
import dev.reckoner.doctor.Board;
import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "measure",
    description =
        "Finds how many entities, PDUs a second and hosts this machine can carry, and prints a report. It takes about two minutes, and uses only loopback. Exits with 1 if it carries nothing.")
final class MeasureCommand implements Callable<Integer> {
  private static final int MOST_SECONDS = 120;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description =
          "How long each load is measured, from 1 to 120. Give 30 or more to see if the board overheats. Default: ${DEFAULT-VALUE}.")
  private int seconds = 5;

  @Override
  public Integer call() {
    if (seconds < 1 || seconds > MOST_SECONDS) {
      throw new BadInputException(
          "--seconds must be from 1 to " + MOST_SECONDS + ", not " + seconds);
    }
    Board board = Board.real();
    if (board.isBoxRunning()) {
      System.err.println(
          "A box is running here. Its files and ports are left alone, but the two share the processors, so its frames may be late and these figures low. To stop the service: sudo systemctl stop reckoner");
    }
    System.err.println("Measuring, for up to about " + Measurement.longestSeconds(seconds) + " s.");
    try {
      Measurement measurement = Measurement.take(board, seconds, System.err::println);
      System.err.println();
      System.out.print(measurement.text(Program.version()));
      return measurement.carriedAnything() ? 0 : 1;
    } catch (IOException e) {
      throw new BadInputException("cannot measure on loopback: " + e.getMessage(), e);
    }
  }
}
