package dev.reckoner.sim.fuzz;

import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Vector;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Which of one host's messages that publish are good, going by docs/clients.md. */
final class PublishRules {
  private final boolean geodetic;
  private final Set<List<Integer>> described = new HashSet<>();

  PublishRules(boolean geodetic) {
    this.geodetic = geodetic;
  }

  /** Says whether a message is good, and notes what a good one changes. */
  boolean follow(int type, ByteBuffer in) {
    boolean good =
        switch (type) {
          case 5 -> in.limit() == 72 && hasGoodId(in) && isGoodDescription(in);
          case 6 -> in.limit() >= 96 && described.contains(key(in)) && isGoodPose(in);
          case 7 -> in.limit() == 16 && hasGoodId(in);
          case 8 -> in.limit() == 88 && isGoodShot(in);
          default -> false;
        };
    if (good && type == 5) {
      described.add(key(in));
    } else if (good && type == 7) {
      described.remove(key(in));
    }
    return good;
  }

  private static List<Integer> key(ByteBuffer in) {
    return List.of(
        Math.max(1, in.get(9) & 0xFF),
        (int) in.getChar(10),
        (int) in.getChar(12),
        (int) in.getChar(14));
  }

  private static boolean hasGoodId(ByteBuffer in) {
    return key(in).stream().allMatch(number -> number >= 1 && number <= 65_534)
        && in.getChar(14) <= 65_533;
  }

  private static boolean isGoodDescription(ByteBuffer in) {
    return IntStream.range(40, 51)
            .map(in::get)
            .takeWhile(letter -> letter != 0)
            .allMatch(letter -> letter > 0)
        && (in.get(52) & 0xFF) <= 9
        && Set.of(0, 5, 6, 7).contains((int) in.get(53))
        && IntStream.of(56, 60, 64).allMatch(at -> isSize(in.getFloat(at)));
  }

  private boolean isGoodPose(ByteBuffer in) {
    int given = in.get(8) & 0xFF;
    int parts = (in.limit() - 96) / 12;
    return given <= 7
        && in.limit() == 96 + 12 * parts
        && parts <= 127
        && isGoodPosition(in, 24)
        && length(in, 48) <= 5e5
        && ((given & 1) == 0 || length(in, 60) <= 5e5)
        && ((given & 2) == 0 || length(in, 72) <= 5e6)
        && ((given & 4) == 0 || length(in, 84) <= 5e4)
        && IntStream.range(0, parts)
            .map(part -> 96 + 12 * part)
            .allMatch(at -> Float.isFinite(in.getFloat(at + 4)) && in.getChar(at + 8) <= parts);
  }

  private boolean isGoodShot(ByteBuffer in) {
    return (in.get(8) == 3 || (in.get(8) == 2 && isSize(in.getFloat(68))))
        && isGoodPosition(in, 32)
        && length(in, 56) <= 5e5;
  }

  private boolean isGoodPosition(ByteBuffer in, int at) {
    Vector place = new Vector().set(in.getDouble(at), in.getDouble(at + 8), in.getDouble(at + 16));
    return geodetic
        ? Math.abs(place.x) <= 90
            && new Place(place.x, place.y, place.z).frame().origin.length() <= 5e9
        : place.length() <= 5e9;
  }

  private static boolean isSize(float value) {
    return value >= 0 && Float.isFinite(value);
  }

  private static double length(ByteBuffer in, int at) {
    return new Vector().set(in.getFloat(at), in.getFloat(at + 4), in.getFloat(at + 8)).length();
  }
}
