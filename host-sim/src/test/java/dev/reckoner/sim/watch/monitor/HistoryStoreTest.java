package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FedFleet.EPOCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryStoreTest {
  private static final String BROKER = "tcp://broker:1883";
  private static final double DAY_S = 86_400;

  @TempDir Path folder;

  private static double[] sample(double value) {
    double[] values = new double[Charts.DRAWN.size()];
    Arrays.fill(values, value);
    return values;
  }

  private static HistoryRow row(double time) {
    return new HistoryRow(time, "a", "heat", HistoryRow.RAISED, HistoryRow.FAULT, "x".repeat(300));
  }

  @Test
  void aWeeksChartKeepsTheMeanRateAndTheWorstSecondAcrossARestart() {
    try (HistoryStore history = HistoryFolder.open(folder, BROKER)) {
      for (int second = 0; second < 900; second++) {
        history.addSample("a", EPOCH + second, sample(second == 17 ? 1800 : 0));
        history.addSample("b", EPOCH + second, sample(5000));
      }
      history.add(row(EPOCH));
    }
    try (HistoryStore history = HistoryFolder.open(folder, BROKER)) {
      double now = EPOCH + 6 * DAY_S;
      history.maintain(now);
      Map<String, List<Double>> week = history.charts("a", Charts.Span.WEEK, now).columns();
      assertThat(week.get("seconds")).containsExactly(-6 * DAY_S);
      assertThat(week.get("pdus_per_second").get(0)).isBetween(1.999, 2.001);
      assertThat(week.get("kernel_drops")).containsExactly(1800.0);
      assertThat(history.rows("", 0).rows()).hasSize(1);

      history.maintain(EPOCH + 8 * DAY_S);
      assertThat(history.charts("a", Charts.Span.WEEK, now).columns().get("seconds")).isEmpty();
      assertThat(history.rows("", 0).rows()).isEmpty();
    }
  }

  @Test
  void aFloodOfRowsPushesOutTheOldestAndTheFileKeepsToItsCap() throws Exception {
    Path file = folder.resolve("small.db");
    int capBytes = 500_000;
    int rows = 10_000;
    try (HistoryStore history = new HistoryStore(file.toString(), "", capBytes)) {
      for (int i = 1; i <= rows; i++) {
        history.add(row(EPOCH + i));
        if (i % 50 == 0) {
          history.maintain(EPOCH + i);
        }
      }
      assertThat(history.rows("a", 0).rows()).hasSize(HistoryStore.PAGE_ROWS);
      assertThat(history.rows("a", 0).rows().get(0).row()).isEqualTo(row(EPOCH + rows));
    }
    assertThat(Files.size(file)).isBetween(capBytes / 2L, capBytes * 11L / 10);
  }

  @Test
  void aSecondMonitorOfOneBrokerGetsAFileOfItsOwn() {
    Path odd = folder.resolve("a b?c#d%20");
    try (HistoryStore first = HistoryFolder.open(odd, BROKER);
        HistoryStore second = HistoryFolder.open(odd, BROKER)) {
      assertThat(Path.of(first.place())).exists().hasFileName("monitor-broker-1883.db");
      assertThat(Path.of(second.place())).exists().hasFileName("monitor-broker-1883.2.db");
    }
  }

  @Test
  void aFileThatCannotBeReadIsLeftAsItIs() throws IOException, SQLException {
    Path file = folder.resolve("monitor-broker-1883.db");
    Database.open(file.toString(), HistoryStore.FORMAT + 1, "").close();
    isRefusedAndKept(file, "it has format 2, and this version reads only format 1");
    Files.writeString(file, "Not a database. ".repeat(100));
    isRefusedAndKept(file, "not a database");
  }

  private void isRefusedAndKept(Path file, String why) throws IOException {
    byte[] before = Files.readAllBytes(file);
    assertThatThrownBy(() -> HistoryFolder.open(folder, BROKER))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(file.toString(), why);
    try (HistoryStore history = HistoryFolder.openOrMakeDo(folder, BROKER)) {
      assertThat(history.problem()).contains("in memory only", why);
    }
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void aFullDiskIsReportedAndWritingGoesOnOnceThereIsRoom() throws SQLException {
    try (Database database = Database.open(folder + "/full.db", 1, "CREATE TABLE t (x);")) {
      String insert = "INSERT INTO t VALUES (?)";
      database.query("PRAGMA max_page_count = 3", row -> true);
      database.update(insert, "x".repeat(100_000));
      database.commit();
      assertThat(database.failure()).contains("disk is full");

      database.query("PRAGMA max_page_count = 1000", row -> true);
      database.update(insert, "x".repeat(100_000));
      database.commit();
      assertThat(database.failure()).isEmpty();
      assertThat(database.query("SELECT length(x) FROM t", row -> row.getInt(1)))
          .containsExactly(100_000);
    }
  }

  @Test
  void theUsualFolderIsTheUsersOwn() {
    assertThat(HistoryFolder.usual(Map.of("HOME", "/home/a", "XDG_STATE_HOME", "")))
        .hasToString("/home/a/.local/state/reckoner");
    assertThat(HistoryFolder.usual(Map.of("XDG_STATE_HOME", "/s"))).hasToString("/s/reckoner");
  }
}
