package dev.reckoner.sim.fuzz;

import dev.reckoner.sim.faults.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts an input at a marker, which survives mutation better than a length would. */
final class Pieces {
  private static final byte[] MARKER = {(byte) 0xA5, '~', (byte) 0xC3};

  private Pieces() {}

  static List<byte[]> split(byte[] input) {
    List<byte[]> pieces = new ArrayList<>();
    int start = 0;
    for (int at = 0; at + MARKER.length <= input.length; at++) {
      if (input[at] == MARKER[0] && input[at + 1] == MARKER[1] && input[at + 2] == MARKER[2]) {
        pieces.add(Arrays.copyOfRange(input, start, at));
        start = at + MARKER.length;
      }
    }
    pieces.add(Arrays.copyOfRange(input, start, input.length));
    return pieces;
  }

  static byte[] join(List<byte[]> pieces) {
    return Wire.join(pieces.stream().map(piece -> Wire.join(piece, MARKER)).toArray(byte[][]::new));
  }
}
