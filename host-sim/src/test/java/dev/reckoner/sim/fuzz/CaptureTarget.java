package dev.reckoner.sim.fuzz;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A capture file. It is read or refused in one line, and the same however its bytes arrive. */
public final class CaptureTarget {
  /** A small gzip file can hold a great many. */
  private static final int MAX_DATAGRAMS = 1000;

  private CaptureTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    InputStream trickle =
        new ByteArrayInputStream(input) {
          @Override
          public synchronized int read(byte[] into, int at, int length) {
            return super.read(into, at, Math.min(length, 7));
          }
        };
    List<String> whole = read(new ByteArrayInputStream(input));
    List<String> trickled = read(trickle);
    // How much of a damaged gzip file comes out before the damage depends on the size of each read.
    if (input.length == 0 || input[0] != 0x1F) {
      assertEquals(whole, trickled);
    }
  }

  private static List<String> read(InputStream in) {
    List<String> results = new ArrayList<>();
    try (CaptureReader reader = CaptureReader.open(in, "input").onlyDis()) {
      long lastNanos = 0;
      while (results.size() < MAX_DATAGRAMS && reader.next()) {
        assertTrue(
            reader.timeNanos() >= lastNanos && reader.timeNanos() < Nanos.NEVER, "time runs wrong");
        assertTrue(reader.length() <= 0xFFFF - 8, "longer than UDP allows");
        lastNanos = reader.timeNanos();
        int hash = ByteBuffer.wrap(reader.data(), reader.offset(), reader.length()).hashCode();
        results.add(
            lastNanos + " " + reader.source() + " " + reader.destinationPort() + " " + hash);
      }
      results.addAll(reader.warnings());
    } catch (BadInputException e) {
      assertTrue(
          requireNonNull(e.getMessage()).matches("input: (?!null)[ -~]+(?<!null)"), e.getMessage());
      results.add(e.getMessage());
    }
    return results;
  }
}
