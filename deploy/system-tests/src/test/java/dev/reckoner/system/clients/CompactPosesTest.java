package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.reckoner.box.AwkwardFleet;
import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.geodesy.Place;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The clients finish a box's compact frames to the poses that it gives a host with whole ones. */
final class CompactPosesTest {
  private static final int FRAMES = 240;

  /** One run of a box, at the fixed rate and then on request. */
  private record Recording(List<byte[]> compact, Map<String, List<String>> wholeByFirstLine) {}

  private static final Map<Coordinates, Recording> RECORDINGS =
      Stream.of(Coordinates.values()).collect(Collectors.toMap(axes -> axes, axes -> record(axes)));

  private static Recording record(Coordinates axes) {
    Recording made = new Recording(new ArrayList<>(), new HashMap<>());
    Box box = new Box(BoxSettings.DEFAULT);
    FrameSettings port =
        new FrameSettings(60, axes, new Place(36, -117, 0), 0.5, 50, InterestSettings.EVERYTHING);
    PictureSink wholeSink =
        new PictureSink(
            picture -> {
              List<String> lines = Probe.unsortedLinesOf(picture);
              made.wholeByFirstLine.put(lines.get(0), lines);
            });
    FrameFeed whole = box.addFrameHost("whole", port, wholeSink, 0);
    FrameFeed compact =
        box.addFrameHost(
            "compact", port, MockBox.tap(new PictureSink(picture -> {}), made.compact), 0);
    box.greet(compact, Greeting.compact(), 0);
    AwkwardFleet fleet = new AwkwardFleet(axes.code(), box);
    for (int frame = 1; frame <= FRAMES; frame++) {
      long nowNanos = frame * (MockBox.PERIOD_NANOS + 1);
      fleet.report(nowNanos - Nanos.MILLISECOND);
      if (frame > FRAMES * 2 / 3) {
        // Now and then the lead falls, so that time runs back.
        long leadNanos = frame / 10 % 3 * 200L * Nanos.MILLISECOND;
        whole.request(frame, leadNanos);
        compact.request(frame, leadNanos);
      }
      box.advance(nowNanos);
    }
    return made;
  }

  @EachClient
  void compactPosesMatchWholeOnesInEveryKindOfAxes(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language)) {
      for (Map.Entry<Coordinates, Recording> run : RECORDINGS.entrySet()) {
        int compared = 0;
        try (MockBox box = MockBox.of(probe)) {
          for (byte[] bytes : run.getValue().compact) {
            box.write(bytes);
            // On a busy machine a large frame may wait long enough to be stale.
            List<String> frame = probe.ask("next", 200);
            if (!frame.isEmpty()) {
              assertThat(run.getValue().wholeByFirstLine).containsKey(frame.get(0));
              compare(frame, run.getValue().wholeByFirstLine.get(frame.get(0)), run.getKey());
              compared++;
            }
          }
        }
        assertThat(compared).isGreaterThan(FRAMES / 2);
      }
    }
  }

  private static void compare(List<String> frame, List<String> wholeFrame, Coordinates axes) {
    List<String> got = Probe.after("entity", frame).stream().sorted().toList();
    List<String> whole = Probe.after("entity", wholeFrame).stream().sorted().toList();
    assertThat(got).as(frame.get(0)).hasSameSizeAs(whole).hasSizeGreaterThan(60);
    for (int i = 0; i < got.size(); i++) {
      if (!agree(got.get(i), whole.get(i), axes)) {
        fail(
            "%s axes, %s:%n%s%n%s%nis not%n%s%n%s",
            axes,
            frame.get(0),
            got.get(i),
            Arrays.toString(Probe.reals(got.get(i))),
            whole.get(i),
            Arrays.toString(Probe.reals(whole.get(i))));
      }
    }
  }

  private static boolean agree(String gotLine, String wholeLine, Coordinates axes) {
    double[] got = Probe.reals(gotLine);
    double[] whole = Probe.reals(wholeLine);
    boolean agree =
        Probe.withoutReals(gotLine).equals(Probe.withoutReals(wholeLine))
            && distance(inMetres(got, axes), inMetres(whole, axes), 0) <= 1e-3
            && distance(got, whole, 3) <= 0.02
            && (axes != Coordinates.GEODETIC || Math.abs(got[1]) <= 180.000_001);
    for (int angle = 6; agree && angle < 9; angle++) {
      agree =
          Math.abs(Math.IEEEremainder(got[angle] - whole[angle], 2 * Math.PI)) <= 4e-6
              && Math.abs(got[angle]) <= Math.max(3.141_593, Math.abs(whole[angle]));
    }
    for (int part = 9; agree && part < whole.length; part++) {
      agree = Math.abs(got[part] - whole[part]) <= 4e-6;
    }
    return agree;
  }

  private static double[] inMetres(double[] pose, Coordinates axes) {
    return axes == Coordinates.GEODETIC ? ContactTest.ecefOf(pose) : pose;
  }

  private static double distance(double[] a, double[] b, int from) {
    return Math.hypot(
        a[from] - b[from], Math.hypot(a[from + 1] - b[from + 1], a[from + 2] - b[from + 2]));
  }
}
