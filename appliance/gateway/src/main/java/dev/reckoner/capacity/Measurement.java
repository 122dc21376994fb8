package dev.reckoner.capacity;

import dev.reckoner.doctor.Board;
import dev.reckoner.net.BoxLog;
import dev.reckoner.net.Threads;
import dev.reckoner.output.Columns;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What this machine can carry, with all that a reader needs to judge the figures. */
public final class Measurement {
  /** Its result is not used. It has the JIT compile the box, as a start's warm-up does. */
  private static final Workload REHEARSAL = new Workload(2000, 20_000, 2);

  /** Halving takes five trials for the entities, five for the PDUs and three for the hosts. */
  static final int MOST_TRIALS = 13;

  private final Board board;
  private final double seconds;
  private final List<Ceiling> ceilings;

  Measurement(Board board, double seconds, List<Ceiling> ceilings) {
    this.board = board;
    this.seconds = seconds;
    this.ceilings = ceilings;
  }

  /** Measures each workload for {@code seconds}, and gives {@code progress} a line on each. */
  public static Measurement take(Board board, double seconds, Consumer<String> progress)
      throws IOException {
    ScheduledExecutorService watch =
        Executors.newSingleThreadScheduledExecutor(Threads.daemons("power"));
    var unused = watch.scheduleAtFixedRate(board::samplePower, 0, 2, TimeUnit.SECONDS);
    BoxLog.setMuted(true);
    try {
      LoadRun.run(REHEARSAL, seconds);
      List<Ceiling> ceilings =
          Ceiling.findAll(
              LoadRun.CONFIG.box().world().maxEntities(),
              workload -> {
                LoadResult result = LoadRun.run(workload, seconds);
                progress.accept(inWords(result));
                return result;
              });
      board.samplePower();
      return new Measurement(board, seconds, ceilings);
    } finally {
      BoxLog.setMuted(false);
      watch.shutdownNow();
    }
  }

  /** The rehearsal counts too, and each box takes about a second to start and to drain. */
  public static long longestSeconds(double seconds) {
    return Math.round((MOST_TRIALS + 1) * (1.5 * seconds + 1));
  }

  private static String inWords(LoadResult result) {
    Workload workload = result.workload();
    return String.format(
        Locale.ROOT,
        "%d entities, %d PDU/s, %d %s: %s",
        workload.entities(),
        workload.pdusPerSecond(),
        workload.hosts(),
        workload.hosts() == 1 ? "host" : "hosts",
        result.shortfall().orElse("carried"));
  }

  public boolean carriedAnything() {
    return ceilings.stream().anyMatch(ceiling -> ceiling.carried() != null);
  }

  /** Plain text, to paste into a report. */
  public String text(String version) {
    StringBuilder text = new StringBuilder("Reckoner " + version + " on this machine\n");
    board.facts().forEach((name, fact) -> text.append("%-9s%s\n".formatted(name + ":", fact)));
    text.append('\n');
    if (carriedAnything()) {
      text.append(table()).append('\n');
    }
    for (Ceiling ceiling : ceilings) {
      LoadResult failed = ceiling.failed();
      text.append(ceiling.carried() == null ? "No figure for " : "More ")
          .append(ceiling.name())
          .append(failed == null ? " were not tried" : ": at " + inWords(failed))
          .append(".\n");
    }
    return text.append('\n').append(method()).toString();
  }

  private String table() {
    Columns table =
        new Columns("Most", "Entities", "PDU/s", "Hosts", "Busy %", "Late %", "Mbit/s to hosts");
    for (Ceiling ceiling : ceilings) {
      LoadResult carried = ceiling.carried();
      if (carried != null) {
        table.add(
            ceiling.name(),
            carried.workload().entities(),
            carried.workload().pdusPerSecond(),
            carried.workload().hosts(),
            Math.round(carried.busyPercent()),
            Columns.rounded(carried.latePercent(), 1),
            Columns.rounded(carried.megabitsPerSecond(), 1));
      }
    }
    return table.text();
  }

  private String method() {
    return String.format(
        Locale.ROOT,
        """
        Method:  %.0f s a load on loopback; turning entities (algorithm %d); compact frames at %.0f Hz.
        Carried: no PDU lost, the box's thread at most %d%% busy, and at most %d%% of frames late.
        Network cards, DIS hosts and recording cost more, and are not included.
        """,
        seconds,
        LoadRun.ALGORITHM,
        LoadRun.CONFIG.box().rateHz(),
        LoadResult.MOST_BUSY_PERCENT,
        LoadResult.MOST_LATE_PERCENT);
  }
}
