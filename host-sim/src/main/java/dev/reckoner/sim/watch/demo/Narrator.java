package dev.reckoner.sim.watch.demo;

import static java.util.Objects.requireNonNull;

import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.sim.report.Json;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;

/** Prints the demo as it runs: plain lines, which read the same on a terminal and in a file. */
final class Narrator {
  private static final String HEADING =
      "            LAN          frame host            DIS host         its radio                error, metres%n"
          + " time    PDUs/s  packets/s  wakes/s  packets/s  wakes/s  voice/s  max ms  entities    mean   worst";

  private final PrintWriter out;
  private final PrintWriter prose;
  private final boolean json;
  private String alarms = "";

  /** With {@code json}, words for people go to {@code err}. */
  Narrator(PrintWriter out, PrintWriter err, boolean json) {
    this.out = out;
    this.json = json;
    prose = json ? err : out;
  }

  void say(String format, Object... values) {
    prose.println(String.format(Locale.ROOT, format, values));
    prose.flush();
  }

  void begin(Phase phase) {
    if (!json) {
      say("%n%s%n" + HEADING, phase.story);
    }
  }

  void show(Second second) {
    if (json) {
      out.println(Json.line(second));
      out.flush();
      return;
    }
    String news = second.alarms().isEmpty() ? "  alarms cleared" : "  alarm: " + second.alarms();
    say(
        "%3d s %,9d %,10d %,8d %,10d %,8d %8d %7s %,9d %7.2f %7.2f%s",
        second.second(),
        second.pdusPerSecond(),
        second.cablePacketsPerSecond(),
        second.wakeupsPerSecond(),
        second.disCablePacketsPerSecond(),
        second.disWakeupsPerSecond(),
        second.disVoicePacketsPerSecond(),
        second.disVoiceDelayMaxMs() == null
            ? "-"
            : String.format(Locale.ROOT, "%.1f", second.disVoiceDelayMaxMs()),
        second.entities(),
        second.meanErrorM(),
        second.maxErrorM(),
        second.alarms().equals(alarms) ? "" : news);
    alarms = second.alarms();
  }

  /** The totals, and the worst sender if any has been at fault. */
  void conclude(Map<String, Object> status, long cablePackets, long wakeups) {
    say(
        "%n%,d PDUs arrived (%,d malformed, %,d lost in the kernel).%n"
            + "The frame host woke %,d times, for what would be %,d packets on a cable.",
        figure(status, CoreFigure.PDUS_RECEIVED),
        figure(status, CoreFigure.PDUS_MALFORMED),
        figure(status, CoreFigure.KERNEL_DROPS),
        wakeups,
        cablePackets);
    if (worst(status, SenderFigure.TROUBLE) instanceof Number trouble
        && trouble.doubleValue() >= 1) {
      say(
          "Worst sender: %s, with its clock %s, %s malformed PDUs and %s ID conflicts.",
          worst(status, SenderFigure.ID),
          worst(status, SenderFigure.CLOCK),
          worst(status, SenderFigure.MALFORMED),
          worst(status, SenderFigure.ID_CONFLICTS));
    }
  }

  private static Object worst(Map<String, Object> status, SenderFigure figure) {
    return status.getOrDefault("sender.1." + figure.key(), "");
  }

  static long figure(Map<String, Object> status, CoreFigure counter) {
    return ((Number) requireNonNull(status.get(counter.key()))).longValue();
  }

  /** Whether the reader has gone, as {@code head} does. */
  boolean isUnheard() {
    return out.checkError() || System.out.checkError();
  }
}
