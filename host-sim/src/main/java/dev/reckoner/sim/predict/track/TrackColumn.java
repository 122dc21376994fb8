package dev.reckoner.sim.predict.track;

import dev.reckoner.sim.predict.track.TrackUnit.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a column of a track's table may hold, and the headings that say so, best first. */
enum TrackColumn {
  TIME(
      Kind.TIME,
      "time|t|seconds",
      "timestamp|unix(time(stamp)?)?|epoch(time)?|(milli|micro)seconds|millis",
      "(base)?date(and)?time|isotime|(sim|simulation|elapsed|totl|total)time|elapsed|secondselapsed",
      "(utc|gps|zulu)(date)?(time(stamp)?)?",
      "(lcl|local|real|receiver)time|timeofday"),
  DATE(Kind.TEXT, "date", "(lcl|local)date"),
  LATITUDE(Kind.ANGLE, "latitude|lat", "latitudens"),
  LONGITUDE(Kind.ANGLE, "longitude|long|lon|lng", "longitudeew"),
  POSITION(
      Kind.ANGLE, "position|pos|location|coordinates|coords|lat(itude)?(lon|long|lng|longitude)"),
  HEIGHT(
      Kind.LENGTH,
      "height|altitude|alt",
      "(geo|geom|geometric|gps|gnss)(altitude|alt|height)|(altitude|alt)geom|hmsl|hae",
      "elevation|elev|ele",
      "(baro|barometric|pressure)(altitude|alt)|(altitude|alt)(baro|b)"),
  EAST(Kind.LENGTH, "east", "easting"),
  NORTH(Kind.LENGTH, "north", "northing"),
  UP(Kind.LENGTH, "up"),
  X(Kind.LENGTH, "x", "pos(ition)?x|xpos|ecefx|xecef"),
  Y(Kind.LENGTH, "y", "pos(ition)?y|ypos|ecefy|yecef"),
  Z(Kind.LENGTH, "z", "pos(ition)?z|zpos|ecefz|zecef"),
  HEADING(Kind.ANGLE, "heading|yaw", "true(heading|hdg)|hdg|hding|compassheading"),
  PITCH(Kind.ANGLE, "pitch"),
  ROLL(Kind.ANGLE, "roll", "bank"),
  VELOCITY_EAST(Kind.TEXT, "velocityeastmps"),
  VELOCITY_NORTH(Kind.TEXT, "velocitynorthmps"),
  VELOCITY_UP(Kind.TEXT, "velocityupmps"),
  EXERCISE(Kind.TEXT, "exercise"),
  ID(
      Kind.TEXT,
      "icao(24)?|hex(ident)?|mmsi|(aircraft|vehicle|flight|track|entity|device)id",
      "id",
      "aircraft|vehicle|entity|registration|tail(number)?"),
  MARKING(Kind.TEXT, "marking", "callsign", "flight|(vessel)?name"),
  DEACTIVATED(Kind.TEXT, "deactivated");

  /** Words that leave a column what it is, as in {@code Roll angle} or {@code Altitude MSL}. */
  private static final Pattern ASIDE =
      Pattern.compile(
          "angle|true|plane|osd|gps|gnss|utc|gmt|z|unix|epoch|iso|8601|wgs|84|wgs84|a?msl|above|sea"
              + "|level|sealevel|in|decimal|dd|yyyy|hh|mm|ss");

  private static final Pattern LOOKS_WANTED =
      Pattern.compile(
          ".*\\b(time|timestamp|lat|latitude|lon|longitude|alt|elevation|course|track|trk|direction"
              + "|bearing|hdg|hding|phi|theta|psi)\\b.*|.*(altitude|height|heading|yaw|pitch|roll|bank).*");

  final Kind kind;

  @SuppressWarnings("ImmutableEnumChecker") // Stream.toList is immutable.
  private final List<Pattern> names;

  TrackColumn(Kind kind, String... names) {
    this.kind = kind;
    this.names = Arrays.stream(names).map(Pattern::compile).toList();
  }

  /** How well a heading such as {@code Height (m)} names this column, if it does: 0 is best. */
  OptionalInt rank(String heading) {
    List<String> words = words(heading);
    List<String> plain =
        Stream.concat(
                words.stream().limit(1),
                words.stream().skip(1).filter(word -> kind.find(word).isEmpty()))
            .toList();
    String whole = String.join("", plain);
    String core =
        plain.stream().filter(ASIDE.asMatchPredicate().negate()).collect(Collectors.joining());
    for (int rank = 0; rank < names.size(); rank++) {
      Pattern name = names.get(rank);
      boolean exact = name.matcher(whole).matches();
      if (exact || name.matcher(core).matches()) {
        return OptionalInt.of(2 * rank + (exact ? 0 : 1));
      }
    }
    return OptionalInt.empty();
  }

  Optional<TrackUnit> unitIn(String text) {
    return words(text).stream().flatMap(word -> kind.find(word).stream()).findFirst();
  }

  static boolean looksWanted(String heading) {
    return LOOKS_WANTED.matcher(String.join(" ", words(heading))).matches();
  }

  static List<String> words(String heading) {
    return Arrays.stream(
            heading
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .replace("°", " ° ")
                .split("[^\\p{L}0-9°]+"))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
