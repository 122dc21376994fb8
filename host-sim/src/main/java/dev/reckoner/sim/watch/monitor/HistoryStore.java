package dev.reckoner.sim.watch.monitor;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.metrics.Figure;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * What the monitor remembers: rows, the points of the charts, and how each box stood. Times are in
 * seconds since 1970. One thread at a time may call.
 */
final class HistoryStore implements AutoCloseable {
  static final int FORMAT = 1;
  static final long KEPT_S = 7 * 86_400;
  static final long MAX_BYTES = 500_000_000;
  static final int PAGE_ROWS = 200;

  /** A row as it is kept. */
  record Entry(long id, @JsonUnwrapped HistoryRow row) {}

  /** Some rows, the newest first, and whether there are older ones. */
  record Page(List<Entry> rows, boolean more) {}

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String FIGURES =
      Charts.DRAWN.stream().map(Figure::key).collect(joining(", "));

  // Points are in order of time, and not of box, so that a second's writes share a few pages.
  private static final String SCHEMA =
      """
      CREATE TABLE rows (id INTEGER PRIMARY KEY, time, box, alarm, state, severity, detail, box_time);
      CREATE INDEX rows_in_order ON rows (time);
      CREATE INDEX rows_of_box ON rows (box, time);
      CREATE INDEX events ON rows (box_time);
      CREATE TABLE points (step_s, slot, box, samples, %s, PRIMARY KEY (step_s, slot, box)) WITHOUT ROWID;
      CREATE TABLE boxes (name PRIMARY KEY, time, journal) WITHOUT ROWID;
      CREATE TABLE monitor (id INTEGER PRIMARY KEY, time);
      """
          .formatted(FIGURES);

  private static final String ADD_ROW = "INSERT INTO rows VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)";
  private static final String ADD_SAMPLE =
      "INSERT INTO points VALUES (?, ?, ?, 1%s) ON CONFLICT DO UPDATE SET samples = samples + 1, %s"
          .formatted(
              ", ?".repeat(Charts.DRAWN.size()),
              Charts.DRAWN.stream().map(HistoryStore::merging).collect(joining(", ")));
  private static final String POINTS =
      """
      WITH RECURSIVE slots (slot) AS (VALUES (?) UNION ALL SELECT slot + 1 FROM slots WHERE slot < ?)
      SELECT slot, %s FROM points WHERE step_s = ? AND slot IN slots AND box = ? ORDER BY slot
      """
          .formatted(FIGURES);

  private final Database database;
  private final long maxBytes;
  private final String place;
  private String excuse = "";
  private boolean hasNewRows;

  /** {@code address} is SQLite's name for the database, and {@code place} is the user's. */
  HistoryStore(String address, String place, long maxBytes) throws SQLException {
    database = Database.open(address, FORMAT, SCHEMA);
    this.place = place;
    this.maxBytes = maxBytes;
  }

  /** One that ends with the process. */
  static HistoryStore inMemory() {
    return inMemory("");
  }

  /** The same, in place of a file. The excuse is a sentence for the page. */
  static HistoryStore inMemory(String excuse) {
    try {
      HistoryStore history = new HistoryStore(":memory:", "in memory only", MAX_BYTES);
      history.excuse = excuse;
      return history;
    } catch (SQLException e) {
      throw new IllegalStateException("SQLite cannot start: " + e.getMessage(), e);
    }
  }

  private static String merging(Figure figure) {
    return (figure.equals(Charts.AVERAGED)
            ? "# = (# * samples + excluded.#) / (samples + 1)"
            : "# = max(#, excluded.#)")
        .replace("#", figure.key());
  }

  String place() {
    return place;
  }

  /** A sentence if the history is not being kept; or empty. */
  String problem() {
    String failure = database.failure();
    return failure.isEmpty() ? excuse : "The history (" + place + ") is not being kept: " + failure;
  }

  void add(HistoryRow row) {
    add(row, Double.NaN);
  }

  /** Adds the row that tells of this event. */
  void add(HistoryRow row, Event event) {
    add(row, event.time());
  }

  // SQLite stores NaN as NULL.
  private void add(HistoryRow row, double boxTime) {
    hasNewRows = true;
    database.update(
        ADD_ROW,
        row.time(),
        row.box(),
        row.alarm(),
        row.state(),
        row.severity(),
        row.detail(),
        boxTime);
  }

  boolean has(String box, Event event) {
    String sql =
        "SELECT 1 FROM rows INDEXED BY events WHERE box_time = ? AND box = ? AND alarm = ? AND state = ?";
    return !database
        .query(sql, row -> true, event.time(), box, event.alarm(), event.state())
        .isEmpty();
  }

  /**
   * The newest rows that are older than the one with this ID, or for 0 the newest of all. Unless
   * {@code box} is empty, they are only that box's and the monitor's own.
   */
  Page rows(String box, long beforeId) {
    String sql =
        "SELECT * FROM rows WHERE "
            + (box.isEmpty() ? "?1 = ''" : "box IN (?1, '')")
            + (beforeId == 0
                ? " AND ?2 = 0"
                : " AND (time, id) < (SELECT time, id FROM rows WHERE id = ?2)")
            + " ORDER BY time DESC, id DESC LIMIT ?3";
    List<Entry> rows = database.query(sql, HistoryStore::entry, box, beforeId, PAGE_ROWS + 1);
    return new Page(rows.subList(0, Math.min(PAGE_ROWS, rows.size())), rows.size() > PAGE_ROWS);
  }

  private static Entry entry(ResultSet row) throws SQLException {
    return new Entry(
        row.getLong("id"),
        new HistoryRow(
            row.getDouble("time"),
            row.getString("box"),
            row.getString("alarm"),
            row.getString("state"),
            row.getString("severity"),
            row.getString("detail")));
  }

  /** Takes a value for each figure that is {@link Charts#DRAWN}. */
  void addSample(String box, double time, double[] values) {
    for (Charts.Span span : Charts.Span.values()) {
      Stream<Object> key = Stream.of(span.stepS, span.slot(time), box);
      database.update(ADD_SAMPLE, Stream.concat(key, DoubleStream.of(values).boxed()).toArray());
    }
  }

  Charts charts(String box, Charts.Span span, double now) {
    List<double[]> points =
        database.query(
            POINTS,
            HistoryStore::point,
            span.slot(now - span.seconds) + 1,
            span.slot(now),
            span.stepS,
            box);
    Map<String, List<Double>> columns = new LinkedHashMap<>();
    columns.put("seconds", points.stream().map(point -> point[0] * span.stepS - now).toList());
    for (Figure figure : Charts.DRAWN) {
      int column = columns.size();
      columns.put(figure.key(), points.stream().map(point -> point[column]).toList());
    }
    return new Charts(span.seconds, span.stepS, columns);
  }

  private static double[] point(ResultSet row) throws SQLException {
    double[] point = new double[1 + Charts.DRAWN.size()];
    for (int i = 0; i < point.length; i++) {
      point[i] = row.getDouble(i + 1);
    }
    return point;
  }

  void saveBox(String name, double time, Journal.Saved journal) {
    database.update(
        "REPLACE INTO boxes VALUES (?, ?, ?)", name, time, JSON.valueToTree(journal).toString());
  }

  void forgetBox(String name) {
    database.update("DELETE FROM boxes WHERE name = ?", name);
  }

  /** The boxes of which there has been word within the time that is kept. */
  List<Map.Entry<String, Journal.Saved>> boxes(double now) {
    return database.query(
        "SELECT name, journal FROM boxes WHERE time >= ? ORDER BY time DESC LIMIT ?",
        HistoryStore::box,
        now - KEPT_S,
        Fleet.MAX_BOXES);
  }

  private static Map.Entry<String, Journal.Saved> box(ResultSet row) throws SQLException {
    try {
      return Map.entry(row.getString(1), JSON.readValue(row.getString(2), Journal.Saved.class));
    } catch (JsonProcessingException e) {
      throw new SQLException(e);
    }
  }

  /** When a monitor last kept this history, if one ever did. */
  Optional<Double> lastKeptAt() {
    String sql = "SELECT max(time, ifnull((SELECT max(time) FROM boxes), 0)) FROM monitor";
    return database.query(sql, row -> row.getDouble(1)).stream().findFirst();
  }

  /** Makes any new rows safe, with all that led to them. Points can wait for {@link #maintain}. */
  void commitRows() {
    if (hasNewRows) {
      hasNewRows = false;
      database.commit();
    }
  }

  /** Drops what is too old or does not fit, and makes the rest safe. Call it once a second. */
  void maintain(double now) {
    database.update("REPLACE INTO monitor VALUES (1, ?)", now);
    database.update("DELETE FROM boxes WHERE time < ?", now - KEPT_S);
    double keptS = KEPT_S;
    do {
      dropOlderThan(keptS, now);
      keptS *= 0.9;
    } while (usedBytes() > maxBytes && keptS > 1);
    database.commit();
  }

  private void dropOlderThan(double keptS, double now) {
    database.update("DELETE FROM rows WHERE time < ?", now - keptS);
    for (Charts.Span span : Charts.Span.values()) {
      database.update(
          "DELETE FROM points WHERE step_s = ? AND slot < ?",
          span.stepS,
          span.slot(now - Math.min((double) span.seconds, keptS)));
    }
  }

  /** The file never shrinks, but its free pages are used again. */
  private long usedBytes() {
    String sql =
        "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    return database.query(sql, row -> row.getLong(1)).stream().findFirst().orElse(0L);
  }

  @Override
  public void close() {
    database.close();
  }
}
