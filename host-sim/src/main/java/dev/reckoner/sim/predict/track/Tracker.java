package dev.reckoner.sim.predict.track;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Programs whose files are known by their headings, and name no unit of height. */
enum Tracker {
  FLIGHTRADAR24("Flightradar24", TrackUnit.FEET, "timestamp", "callsign", "position", "altitude"),
  FLIGHTRADAR24_MESSAGES("Flightradar24", TrackUnit.FEET, "receiver_time", "hex", "altitude"),
  OPENSKY("OpenSky", TrackUnit.METRES, "icao24", "baroaltitude", "lastposupdate"),
  TRAFFIC("the traffic library", TrackUnit.FEET, "timestamp", "icao24", "altitude", "groundspeed"),
  READSB("readsb", TrackUnit.FEET, "hex", "alt_baro"),
  FLIGHT_RECORDER("Flight Recorder", TrackUnit.FEET, "milliseconds", "bank", "trueheading"),
  GPSLOGGER("GPSLogger", TrackUnit.METRES, "elevation", "accuracy", "bearing");

  final String title;
  final TrackUnit heightUnit;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> headings;

  Tracker(String title, TrackUnit heightUnit, String... headings) {
    this.title = title;
    this.heightUnit = heightUnit;
    this.headings = List.of(headings);
  }

  static Optional<Tracker> of(List<String> headings) {
    List<String> lower = headings.stream().map(text -> text.toLowerCase(Locale.ROOT)).toList();
    return Arrays.stream(values()).filter(known -> lower.containsAll(known.headings)).findFirst();
  }
}
