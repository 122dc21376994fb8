package dev.reckoner.sim.fuzz;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.frame.BadFrameException;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Picture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Frames into a host's picture. Each is refused as a bad frame, or leaves a whole picture. */
public final class FrameTarget {
  private FrameTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Picture picture = new Picture();
    for (byte[] frame : Pieces.split(input)) {
      ByteBuffer in = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
      int before = picture.size();
      try {
        picture.apply(in);
      } catch (BadFrameException e) {
        assertEquals(1, requireNonNull(e.getMessage()).lines().count());
        return;
      }
      assertEquals(in.getInt(FrameFormat.HEADER_ENTITIES), picture.entities().size());
      assertEquals(in.getInt(FrameFormat.HEADER_REMOVALS), picture.removed().size());
      assertEquals(in.getInt(FrameFormat.HEADER_PDUS), picture.pdus().size());
      int added = picture.size() - before + picture.removed().size();
      assertTrue(added >= 0 && added <= in.getInt(FrameFormat.HEADER_DESCRIPTIONS));
      int pduBytes = picture.pdus().stream().mapToInt(pdu -> pdu.length).sum();
      assertTrue(FrameFormat.HEADER_BYTES + pduBytes <= in.getInt(FrameFormat.HEADER_LENGTH));
      picture.forEach(
          entity -> assertTrue(entity.marking().chars().allMatch(c -> c >= ' ' && c <= '~')));
    }
  }
}
