package dev.reckoner.sim.predict.track;

import static dev.reckoner.sim.predict.track.TrackColumn.DATE;
import static dev.reckoner.sim.predict.track.TrackColumn.EAST;
import static dev.reckoner.sim.predict.track.TrackColumn.HEADING;
import static dev.reckoner.sim.predict.track.TrackColumn.HEIGHT;
import static dev.reckoner.sim.predict.track.TrackColumn.ID;
import static dev.reckoner.sim.predict.track.TrackColumn.LATITUDE;
import static dev.reckoner.sim.predict.track.TrackColumn.LONGITUDE;
import static dev.reckoner.sim.predict.track.TrackColumn.NORTH;
import static dev.reckoner.sim.predict.track.TrackColumn.PITCH;
import static dev.reckoner.sim.predict.track.TrackColumn.POSITION;
import static dev.reckoner.sim.predict.track.TrackColumn.ROLL;
import static dev.reckoner.sim.predict.track.TrackColumn.TIME;
import static dev.reckoner.sim.predict.track.TrackColumn.UP;
import static dev.reckoner.sim.predict.track.TrackColumn.VELOCITY_EAST;
import static dev.reckoner.sim.predict.track.TrackColumn.VELOCITY_NORTH;
import static dev.reckoner.sim.predict.track.TrackColumn.VELOCITY_UP;
import static dev.reckoner.sim.predict.track.TrackColumn.X;
import static dev.reckoner.sim.predict.track.TrackColumn.Y;
import static dev.reckoner.sim.predict.track.TrackColumn.Z;

import dev.reckoner.input.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which column holds what, by a row of headings. */
final class Headings {
  static final List<TrackColumn> GEODETIC = List.of(LATITUDE, LONGITUDE, HEIGHT);
  static final List<TrackColumn> ATTITUDE = List.of(HEADING, PITCH, ROLL);
  static final List<TrackColumn> VELOCITY = List.of(VELOCITY_EAST, VELOCITY_NORTH, VELOCITY_UP);

  /** Those with a height come first. */
  private static final List<List<TrackColumn>> AXES =
      List.of(
          GEODETIC,
          List.of(EAST, NORTH, UP),
          List.of(X, Y, Z),
          List.of(EAST, NORTH, HEIGHT),
          List.of(X, Y, HEIGHT));

  private final List<String> texts;
  private final Map<TrackColumn, Integer> indexes = new EnumMap<>(TrackColumn.class);
  private final Map<TrackColumn, Integer> rivals = new EnumMap<>(TrackColumn.class);
  private final List<TrackColumn> axes;
  private final int usedWidth;

  /** {@code chosen} is the user's own choice, as in {@code time=Zeit,height=Höhe}. */
  Headings(List<String> texts, @Nullable String chosen) {
    this.texts = texts;
    for (TrackColumn column : TrackColumn.values()) {
      findBest(column);
    }
    if (tracker().equals(Optional.of(Tracker.OPENSKY))) {
      // Its "time" is that of the snapshot, which repeats a position until the next is heard.
      choose(TIME, "lastposupdate");
    }
    if (chosen != null) {
      Arrays.stream(chosen.split(",(?=\\s*\\w+\\s*=)")).forEach(this::choose);
    }
    if (!has(TIME) && has(DATE)) {
      indexes.put(TIME, indexes.remove(DATE));
    }
    if (has(LATITUDE) && has(LONGITUDE)) {
      indexes.remove(POSITION);
    }
    axes =
        Stream.concat(
                AXES.stream()
                    .filter(set -> set.stream().allMatch(this::has))
                    .sorted(Comparator.comparing(set -> !set.stream().allMatch(this::hasOwnName))),
                AXES.stream().filter(set -> has(set.get(0)) && has(set.get(1))))
            .findFirst()
            .orElse(has(POSITION) ? GEODETIC : List.of());
    AXES.stream()
        .flatMap(List::stream)
        .filter(axis -> !axes.contains(axis))
        .forEach(indexes::remove);
    if (!axes.equals(GEODETIC)) {
      indexes.remove(POSITION);
    }
    usedWidth = 1 + used().stream().mapToInt(c -> indexes.getOrDefault(c, 0)).max().orElse(0);
  }

  private boolean hasOwnName(TrackColumn column) {
    return column.rank(text(column)).orElse(0) == 0;
  }

  private void findBest(TrackColumn column) {
    record Found(int index, int rank) {}
    List<Found> found = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      int index = i;
      column.rank(texts.get(i)).ifPresent(rank -> found.add(new Found(index, rank)));
    }
    found.sort(Comparator.comparingInt(Found::rank));
    if (!found.isEmpty()) {
      indexes.put(column, found.get(0).index);
    }
    if (found.size() > 1
        && found.get(1).rank == 0
        && column.unitIn(text(column)).equals(column.unitIn(texts.get(found.get(1).index)))) {
      rivals.put(column, found.get(1).index);
    }
  }

  private void choose(String pair) {
    String[] sides = pair.split("=", 2);
    List<TrackColumn> named =
        Arrays.stream(TrackColumn.values())
            .filter(column -> sides.length == 2 && column.rank(sides[0]).isPresent())
            .toList();
    if (named.isEmpty()) {
      throw new BadInputException(
          "--columns " + pair + ": expected pairs such as time=Zeit,height=GPS alt,roll=");
    }
    choose(named.get(0), sides[1].strip());
  }

  private void choose(TrackColumn column, String heading) {
    rivals.remove(column);
    indexes.remove(column);
    if (!heading.isEmpty()) {
      indexes.put(
          column,
          IntStream.range(0, texts.size())
              .filter(i -> texts.get(i).equalsIgnoreCase(heading))
              .findFirst()
              .orElse(-1));
    }
  }

  /** Whether these are a track's headings, and not a title. */
  boolean areEnough() {
    return has(TIME) && !axes.isEmpty() && !indexes.containsValue(-1);
  }

  /** Refuses two columns with an equal claim. Two in different units are taken to agree. */
  void checkRivals() {
    for (TrackColumn column : used()) {
      Integer rival = rivals.get(column);
      if (rival != null) {
        throw new IllegalArgumentException(
            "two columns hold the %s, %s and %s; choose with --columns %s=HEADING"
                .formatted(
                    column.label(),
                    Cells.quoted(text(column)),
                    Cells.quoted(texts.get(rival)),
                    column.label()));
      }
    }
  }

  /** Whether {@code export} wrote this table. */
  boolean areOfExport() {
    return axes.equals(GEODETIC)
        && has(ID)
        && text(ID).toLowerCase(Locale.ROOT).equals("id")
        && VELOCITY.stream().allMatch(this::has);
  }

  Optional<Tracker> tracker() {
    return Tracker.of(texts);
  }

  /** Three columns, of which the third may be missing. */
  List<TrackColumn> axes() {
    return axes;
  }

  /** The columns of time, position and attitude that the table has. */
  List<TrackColumn> used() {
    return indexes.keySet().stream().filter(column -> column.kind != TrackUnit.Kind.TEXT).toList();
  }

  /** The headings that look like a time, a position or an angle, and were passed over. */
  List<String> unused() {
    return IntStream.range(0, texts.size())
        .filter(i -> !indexes.containsValue(i))
        .mapToObj(texts::get)
        .filter(
            text ->
                TrackColumn.looksWanted(text)
                    || Stream.of(TIME, HEIGHT, UP, Z).anyMatch(c -> c.rank(text).isPresent()))
        .toList();
  }

  boolean has(TrackColumn column) {
    return indexes.containsKey(column);
  }

  /** How many cells a row needs to reach the last of the {@link #used} columns. */
  int usedWidth() {
    return usedWidth;
  }

  int size() {
    return texts.size();
  }

  String text(TrackColumn column) {
    return cell(texts, column);
  }

  /** Empty if the table or the row lacks the column. */
  String cell(List<String> row, TrackColumn column) {
    int index = indexes.getOrDefault(column, row.size());
    return index < row.size() ? row.get(index) : "";
  }
}
