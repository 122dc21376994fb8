package dev.reckoner.sim.exercise.extract;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Vector;
import java.util.List;

/** A table of things that happen at a time and a place. */
abstract class Rows {
  static final List<String> PLACE_HEADINGS =
      List.of(
          "latitude_deg",
          "longitude_deg",
          "height_m",
          "velocity_east_mps",
          "velocity_north_mps",
          "velocity_up_mps");

  /** These keep a position to a millimetre or better, which {@code study} needs. */
  private static final int DEGREE_DECIMALS = 9;

  private static final int METRE_DECIMALS = 4;

  final Sheet sheet;

  /** At the place of the row. */
  final LocalFrame level = new LocalFrame();

  private final Vector velocity = new Vector();
  private boolean dated;
  private long startEpochNanos;

  Rows(Sheet sheet, List<List<String>> headings) {
    this.sheet = sheet;
    List.of("time_s", "utc", "exercise").forEach(sheet::word);
    headings.forEach(group -> group.forEach(sheet::word));
    sheet.endRow();
  }

  void dateBy(CaptureReader reader) {
    dated = reader.hasDate();
    startEpochNanos = reader.startEpochNanos().orElse(0);
  }

  void beginRow(long nanos, long key) {
    sheet.seconds(nanos);
    if (dated) {
      sheet.utc(startEpochNanos + nanos);
    } else {
      sheet.blanks(1);
    }
    sheet.integer(EntityKey.exercise(key));
  }

  /** Takes ECEF, and fills the cells of {@link #PLACE_HEADINGS}. */
  void place(double x, double y, double z, double vx, double vy, double vz) {
    level.setEcef(x, y, z);
    sheet.number(level.latitudeDegrees(), DEGREE_DECIMALS);
    sheet.number(level.longitudeDegrees(), DEGREE_DECIMALS);
    sheet.number(level.heightM(), METRE_DECIMALS);
    level.toEastNorthUp(velocity.set(vx, vy, vz));
    sheet.number(velocity.x, METRE_DECIMALS);
    sheet.number(velocity.y, METRE_DECIMALS);
    sheet.number(velocity.z, METRE_DECIMALS);
  }
}
