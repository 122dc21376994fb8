package dev.reckoner.report;

import dev.reckoner.admin.Activity;
import dev.reckoner.admin.AdminClient;
import dev.reckoner.inspect.PduNames;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.output.Columns;
import dev.reckoner.record.RecordFigure;
import dev.reckoner.runtime.FrameTimes;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.FigureGroup;
import dev.reckoner.world.TypeRates;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running box at one moment, as the screens of {@code top} and plain {@code status}. */
public final class Glance {
  /** A usual terminal, less a line for the prompt. */
  public static final int USUAL_COLUMNS = 80, USUAL_LINES = 23;

  private static final int MOST_TRANSLATION_LINES = 3;

  private final Figures status;
  private final Activity activity;
  private final List<String> problems;

  public Glance(Map<String, Object> status, Activity activity) {
    this.status = new Figures(status);
    this.activity = activity;
    problems = Problems.of(this.status, activity);
  }

  /** Asks the box at this admin socket. */
  public static Glance ask(@Nullable Path socket) {
    return new Glance(AdminClient.status(socket), AdminClient.activity(socket));
  }

  /** What is wrong, and then as much else as a usual terminal has room for. */
  public List<String> statusScreen() {
    List<String> summary = summary();
    Page page = new Page(USUAL_COLUMNS, USUAL_LINES);
    page.add(verdict());
    // A blank line goes before the summary, and the pointer to the rest after the tables.
    page.addSentences(problems, page.linesLeft() - 1 - summary.size() - 1);
    page.add("");
    summary.forEach(page::add);
    page.addTables(
        List.of(ActivityTables.hosts(status, activity), ActivityTables.senders(activity)),
        page.linesLeft() - 1);
    page.add("For more: status --all, top, entities, why ID");
    return page.lines();
  }

  /** The tables, under a quarter of a screen of problems at most. */
  public List<String> topScreen(int columns, int lines) {
    Page page = new Page(columns, lines);
    page.add(verdict());
    page.addSentences(problems, lines / 4 - 1);
    page.add(traffic());
    page.addTables(
        List.of(
            ActivityTables.senders(activity),
            ActivityTables.pduTypes(activity),
            ActivityTables.hosts(status, activity)),
        page.linesLeft());
    return page.lines();
  }

  /** What stands in for the tables while the box does not answer, since they would be stale. */
  public static List<String> waitingScreen(String reason, int columns, int lines) {
    Page page = new Page(columns, lines);
    page.addSentences(List.of("Waiting for the box. Press q to leave.", reason), lines);
    return page.lines();
  }

  /** All that {@link #topScreen} draws on, with no row left out. */
  public Map<String, Object> topJson() {
    Map<String, Object> json = new LinkedHashMap<>();
    for (Figure figure :
        List.of(
            BoxFigure.NAME, BoxFigure.UPTIME_S, CoreFigure.ENTITIES, CoreFigure.PDUS_PER_SECOND)) {
      json.put(figure.key(), status.byKey().get(figure.key()));
    }
    // A double this large would be written with an exponent.
    json.put(BoxFigure.TIME.key(), Columns.rounded(status.number(BoxFigure.TIME), 3));
    json.put("problems", problems);
    json.put("senders", activity.senders());
    json.put("pdu_types", activity.pduTypes().stream().map(Glance::typeJson).toList());
    json.put(
        "hosts",
        status.members(FigureGroup.HOST).entrySet().stream()
            .map(host -> hostJson(host.getKey(), host.getValue()))
            .toList());
    return json;
  }

  private static Map<String, Object> typeJson(TypeRates.Rate rate) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("type", rate.type());
    json.put("name", PduNames.of(rate.type()));
    json.put("pdus_per_second", rate.perSecond());
    json.put("pdus", rate.pdus());
    return json;
  }

  private Map<String, Object> hostJson(String name, Figures host) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", name);
    json.put("max_packets_per_second", activity.caps().getOrDefault(name, 0));
    json.putAll(host.byKey());
    return json;
  }

  private String verdict() {
    return Page.cut(status.text(BoxFigure.NAME), USUAL_COLUMNS / 2)
        + switch (problems.size()) {
          case 0 -> ": nothing is wrong";
          case 1 -> ": 1 problem";
          default -> ": " + problems.size() + " problems";
        };
  }

  private String traffic() {
    return "Entities "
        + status.grouped(CoreFigure.ENTITIES)
        + "; PDU/s "
        + status.grouped(CoreFigure.PDUS_PER_SECOND)
        + "; thread "
        + status.whole(FrameTimes.Timing.LOOP_BUSY_PERCENT)
        + "% busy; up "
        + uptime(status.whole(BoxFigure.UPTIME_S));
  }

  private static String uptime(long seconds) {
    Duration up = Duration.ofSeconds(seconds);
    return (up.toDays() == 0 ? "" : up.toDays() + " d ")
        + String.format(
            Locale.ROOT, "%d:%02d:%02d", up.toHoursPart(), up.toMinutesPart(), up.toSecondsPart());
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>();
    lines.add(traffic());
    lines.add(
        "PDUs "
            + status.grouped(CoreFigure.PDUS_RECEIVED)
            + "; bad "
            + status.grouped(CoreFigure.PDUS_MALFORMED)
            + "; kernel drops "
            + status.grouped(CoreFigure.KERNEL_DROPS)
            + "; late frames "
            + status.grouped(CoreFigure.FRAMES_LATE));
    lines.add(
        "Version " + status.text(BoxFigure.VERSION) + "; MQTT " + status.text(BoxFigure.MQTT));
    if (status.whole(CoreFigure.DATAGRAMS_FROM_NO_HOST) > 0) {
      lines.add(
          "Datagrams from no known host "
              + status.grouped(CoreFigure.DATAGRAMS_FROM_NO_HOST)
              + "; the log says what to set");
    }
    if (status.says(RecordFigure.RECORD_FOLDER)) {
      lines.add(recording());
    }
    status.members(FigureGroup.HOST).entrySet().stream()
        .flatMap(host -> translation(host.getKey(), host.getValue()).stream())
        .limit(MOST_TRANSLATION_LINES)
        .forEach(lines::add);
    return lines;
  }

  /** What an old host has lost or been given unmapped, if anything. */
  private static List<String> translation(String name, Figures host) {
    List<String> lines = new ArrayList<>();
    String lead = "Host " + name + ": ";
    if (host.whole(HostFigure.PDUS_INEXPRESSIBLE) + host.whole(HostFigure.PDUS_TRIMMED) > 0) {
      lines.add(
          lead
              + "its dis_version left out "
              + host.grouped(HostFigure.PDUS_INEXPRESSIBLE)
              + " PDUs and trimmed "
              + host.grouped(HostFigure.PDUS_TRIMMED));
    }
    if (host.says(HostNote.UNMAPPED_TYPES)) {
      lines.add(lead + "no type_map rule for " + host.text(HostNote.UNMAPPED_TYPES));
    }
    if (host.says(HostNote.UNMAPPED_OWN_TYPES)) {
      lines.add(lead + "no own_type_map rule for " + host.text(HostNote.UNMAPPED_OWN_TYPES));
    }
    return lines;
  }

  private String recording() {
    return "Recorded "
        + status.grouped(RecordFigure.RECORD_DATAGRAMS)
        + "; lost "
        + status.grouped(RecordFigure.RECORD_DATAGRAMS_LOST)
        + String.format(
            Locale.ROOT,
            "; room for %,d MiB in ",
            status.whole(RecordFigure.RECORD_ROOM_BYTES) >> 20)
        + status.text(RecordFigure.RECORD_FOLDER);
  }
}
