package dev.reckoner.sim.bench;

import dev.reckoner.sim.report.Numbers;
import dev.reckoner.sim.report.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One measurement.
 *
 * @param peer the same work done the other way, or NaN
 * @param met null where there is no target
 */
record Row(
    String work, String unit, double reckoner, double peer, String target, @Nullable Boolean met) {
  /** A cost that must be at least {@code times} below the peer's. */
  static Row versus(String work, String unit, double reckoner, double peer, double times) {
    return new Row(
        work, unit, reckoner, peer, Numbers.brief(times) + "x", peer >= times * reckoner);
  }

  static Row atMost(String work, String unit, double value, double limit) {
    return new Row(work, unit, value, Double.NaN, "<= " + Numbers.brief(limit), value <= limit);
  }

  static Row atLeast(String work, String unit, double value, double limit) {
    return new Row(work, unit, value, Double.NaN, ">= " + Numbers.brief(limit), value >= limit);
  }

  static Row plain(String work, String unit, double reckoner, double peer) {
    return new Row(work, unit, reckoner, peer, "", null);
  }

  static Row plain(String work, String unit, double value) {
    return plain(work, unit, value, Double.NaN);
  }

  static Row skipped(String work, String why) {
    return new Row(work, "", Double.NaN, Double.NaN, "skipped: " + why, null);
  }

  /** Only Reckoner's side could be measured. */
  static Row peerSkipped(String work, String unit, double value, String why) {
    return new Row(work, unit, value, Double.NaN, "peer skipped: " + why, null);
  }

  /** For a target that means nothing unless the run went as it should. */
  Row metOnlyIf(boolean sound) {
    return sound ? this : new Row(work, unit, reckoner, peer, target + ", at the full rate", false);
  }

  Row withoutTarget() {
    return plain(work, unit, reckoner, peer);
  }

  static Table<Row> table(List<Row> rows) {
    return new Table<>(rows)
        .column("work", "Work", Row::work)
        .column("unit", "Unit", Row::unit)
        .column("reckoner", "Reckoner", Row::reckoner)
        .column("peer", "Peer", Row::peer)
        .column("ratio", "Ratio", row -> row.peer / row.reckoner)
        .column("target", "Target", Row::target)
        .column("met", "Met", Row::met);
  }
}
