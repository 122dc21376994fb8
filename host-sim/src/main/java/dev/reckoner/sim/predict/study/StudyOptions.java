package dev.reckoner.sim.predict.study;

import dev.reckoner.input.BadInputException;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.model.Ellipse;
import dev.reckoner.sim.model.Racetrack;
import dev.reckoner.sim.model.Route;
import dev.reckoner.sim.predict.track.TrackFiles;
import dev.reckoner.sim.predict.track.TrackSettings;
import dev.reckoner.sim.predict.track.TrackUnit;
import dev.reckoner.sim.sender.SendingKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The settings of one study. Each can be swept. */
@Command(sortOptions = false)
final class StudyOptions {
  enum Shape {
    CIRCLE,
    ELLIPSE,
    RACETRACK,
    TRACK
  }

  private static final double MOST_M = 1e7;

  @Option(
      names = "--path",
      paramLabel = "SHAPE",
      description =
          "circle, ellipse, racetrack or track. Unset: track if --track is given, or else circle.")
  private @Nullable Shape shape;

  @Option(
      names = "--radius",
      paramLabel = "M",
      description = "Of the circle, of the racetrack's turns, or the ellipse's east-west radius.")
  private double radiusM = 5000;

  @Option(
      names = "--minor-radius",
      paramLabel = "M",
      description = "The ellipse's north-south radius. Unset: 0.6 of --radius.")
  private @Nullable Double minorRadiusM;

  @Option(
      names = "--straight",
      paramLabel = "M",
      description = "Length of each of the racetrack's straights. Unset: 4 times --radius.")
  private @Nullable Double straightM;

  @Option(names = "--speed", paramLabel = "M/S", description = "On an ellipse, the mean speed.")
  private double speedMps = 200;

  @Option(
      names = "--track",
      paramLabel = "FILE",
      description = "A recorded path: a .csv, .tsv or .txt table, or a capture.")
  private @Nullable Path track;

  @Option(
      names = "--entity",
      paramLabel = "ID",
      description = "The entity to take from a file of several, by its ID, marking or callsign.")
  private @Nullable String entity;

  @Option(
      names = "--columns",
      paramLabel = "NAME=HEADING,...",
      description = "Columns of the table to use, as time=Zeit,height=GPS alt. roll= uses none.")
  private @Nullable String columns;

  @Option(
      names = "--length-unit",
      paramLabel = "UNIT",
      description = "Of heights and distances, where the table names none: m, ft, km and so on.")
  private @Nullable String lengthUnit;

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description = "Of times, where the table names none: s, ms, us, ns, min, h or days.")
  private @Nullable String timeUnit;

  @Option(
      names = "--angle-unit",
      paramLabel = "UNIT",
      description = "Of heading, pitch and roll, where the table names none: deg or rad.")
  private @Nullable String angleUnit;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy or mdy, where the table's dates allow both.")
  private TrackSettings.@Nullable DateOrder dateOrder;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "point or comma, where the table's numbers allow both.")
  private TrackSettings.@Nullable DecimalMark decimalMark;

  @Option(
      names = "--as-written",
      description =
          "Take the table's positions and times as exact, and do not smooth their rounding.")
  private boolean asWritten;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description =
          "STATIC, FPW, RPW, RVW, FVW, FPB, RPB, RVB, FVB, their numbers 1 to 9, or THIRD.")
  private String algorithm = "FPW";

  @Option(
      names = "--threshold",
      paramLabel = "M",
      description = "Position threshold; with --speed-scale, its lower limit.")
  private double thresholdM = Thresholds.DEFAULT.positionM();

  @Option(
      names = "--metric",
      paramLabel = "KIND",
      description = "vector, or component to apply the threshold to each axis.")
  private Thresholds.Metric metric = Thresholds.Metric.VECTOR;

  @Option(names = "--orientation-threshold", paramLabel = "DEGREES", description = "180 is none.")
  private double orientationDegrees = Thresholds.ANY_ORIENTATION;

  @Option(
      names = "--speed-scale",
      paramLabel = "S",
      description = "Metres of threshold for each m/s of speed. 0 keeps it fixed.")
  private double speedScaleS = 0;

  @Option(
      names = "--max-threshold",
      paramLabel = "M",
      description = "Upper limit of a speed-scaled threshold.")
  private double maxThresholdM = Thresholds.MAX_POSITION_M;

  @Option(names = "--heartbeat", paramLabel = "S", description = "Longest time between PDUs.")
  private double heartbeatS = Thresholds.DEFAULT.heartbeatS();

  @Option(names = "--step", paramLabel = "S", description = "Time between the sender's checks.")
  private double stepS = 0.05;

  /** Recordings already read are taken from {@code tracks}, and new ones are added to it. */
  Study study(TrackFiles tracks) {
    Thresholds thresholds =
        SendingKeys.checked(
            new Thresholds(
                thresholdM, metric, speedScaleS, maxThresholdM, orientationDegrees, heartbeatS));
    return new Study(route(tracks), Predictor.parse(algorithm), thresholds, stepS);
  }

  private Shape shape() {
    return Objects.requireNonNullElse(shape, track == null ? Shape.CIRCLE : Shape.TRACK);
  }

  private Route route(TrackFiles tracks) {
    Bounds.check("--radius", radiusM, 0.01, MOST_M);
    Bounds.check("--speed", speedMps, 0.01, 100_000);
    return switch (shape()) {
      case CIRCLE -> new Ellipse(radiusM, radiusM, speedMps);
      case ELLIPSE ->
          new Ellipse(
              radiusM,
              Bounds.check("--minor-radius", minorRadiusM(), radiusM / 1000, MOST_M),
              speedMps);
      case RACETRACK ->
          new Racetrack(radiusM, Bounds.check("--straight", straightM(), 0, 4 * MOST_M), speedMps);
      case TRACK -> {
        if (track == null) {
          throw new BadInputException("--path track needs --track FILE");
        }
        yield tracks.readWith(track, trackSettings());
      }
    };
  }

  private TrackSettings trackSettings() {
    List<TrackUnit> units =
        Stream.of(
                TrackUnit.Kind.LENGTH.parse(lengthUnit),
                TrackUnit.Kind.TIME.parse(timeUnit),
                TrackUnit.Kind.ANGLE.parse(angleUnit))
            .flatMap(Optional::stream)
            .toList();
    return new TrackSettings(entity, units, columns, dateOrder, decimalMark, asWritten);
  }

  private double minorRadiusM() {
    return Objects.requireNonNullElse(minorRadiusM, 0.6 * radiusM);
  }

  private double straightM() {
    return Objects.requireNonNullElse(straightM, 4 * radiusM);
  }

  /** Whether an option has any bearing on this path. */
  boolean uses(String option) {
    return switch (option) {
      case "--radius", "--speed" -> shape() != Shape.TRACK;
      case "--minor-radius" -> shape() == Shape.ELLIPSE;
      case "--straight" -> shape() == Shape.RACETRACK;
      case "--track", "--entity" -> shape() == Shape.TRACK;
      case "--columns",
          "--length-unit",
          "--time-unit",
          "--angle-unit",
          "--date-order",
          "--decimal-mark",
          "--as-written" ->
          shape() == Shape.TRACK && track != null && TrackFiles.isTable(track);
      case "--max-threshold" -> speedScaleS > 0;
      default -> true;
    };
  }

  String describePath() {
    String pace = " at " + Bounds.plain(speedMps) + " m/s";
    String radius = Bounds.plain(radiusM) + " m";
    return switch (shape()) {
      case CIRCLE -> "circle of radius " + radius + pace;
      case ELLIPSE ->
          "ellipse of radii " + radius + " and " + Bounds.plain(minorRadiusM()) + " m" + pace;
      case RACETRACK ->
          "racetrack with "
              + Bounds.plain(straightM())
              + " m straights and turns of radius "
              + radius
              + pace;
      case TRACK -> "track " + track + (entity == null ? "" : ", entity " + entity);
    };
  }
}
