package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FedFleet.EPOCH;
import static dev.reckoner.sim.watch.monitor.FedFleet.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.telemetry.Topic;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rows that the monitor writes as boxes, the broker and the monitor itself come and go. */
class JournalTest {
  @TempDir Path folder;
  private FedFleet fed;

  /** One run of the box "a". An old one sends no start time and no numbers. */
  private final class Box {
    private final double startS;
    private final boolean old;
    private double clock = EPOCH;
    private int events;
    private String alarms = "";

    Box(double startS, boolean old) {
      this.startS = startS;
      this.old = old;
    }

    private String heading(double timeS, String counter) {
      return "'time':"
          + (clock + timeS)
          + (old ? "" : ",'start_time':" + (EPOCH + startS) + ",'" + counter + "':" + events);
    }

    void report(int fromS, int untilS, int eventsWaiting) {
      for (int timeS = fromS; timeS <= untilS; timeS++) {
        fed.telemetry("a", reading(timeS, eventsWaiting), timeS);
      }
    }

    String reading(int timeS, int eventsWaiting) {
      return "%s,'uptime_s':%s,'alarms':'%s','events_waiting':%s"
          .formatted(
              heading(timeS, "alarm_events"), (long) (timeS - startS), alarms, eventsWaiting);
    }

    /** Raises or clears the alarm heat, and returns the event, which the test may lose. */
    String change(double timeS) {
      events++;
      alarms = alarms.isEmpty() ? "heat" : "";
      return heading(timeS, "number")
          + ",'alarm':'heat','state':"
          + (alarms.isEmpty() ? "'cleared'" : "'raised'");
    }
  }

  @BeforeEach
  void start() {
    startMonitor(0);
  }

  @AfterEach
  void stopMonitor() {
    fed.fleet.close();
  }

  private void startMonitor(double timeS) {
    fed = new FedFleet(HistoryFolder.open(folder, "tcp://broker"), timeS);
    fed.fleet.takeBrokerProblem(null, at(timeS));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eventsThatWaitedComeOnceAndInTheirPlace(boolean old) {
    Box box = new Box(-100, old);
    box.report(0, 5, 0);
    fed.fleet.takeBrokerProblem("refused", at(6));
    List<String> waiting = List.of(box.change(7), box.change(9), box.change(11));
    fed.fleet.advance(at(19));
    fed.fleet.takeBrokerProblem(null, at(20));
    fed.fleet.advance(at(20));
    box.report(21, 25, 3);
    for (String event : waiting) {
      fed.event("a", event, 25);
      fed.event("a", event, 25);
    }
    box.report(26, 30, 0);

    assertThat(fed.rows(""))
        .containsExactly(
            "6 broker lost",
            "7 a heat raised",
            "9 a heat cleared",
            "11 a heat raised",
            "20 broker back");
  }

  @Test
  void lostEventsAreCountedWhetherAnotherFollowsOrNot() {
    Box box = new Box(-100, false);
    box.report(0, 5, 0);
    box.change(6);
    box.change(7);
    fed.event("a", box.change(8), 8);
    assertThat(fed.fleet.rows("", 0).rows().get(1).row().detail()).startsWith("2 events");
    box.change(9);
    box.report(10, 20, 0);

    assertThat(fed.rows(""))
        .containsExactly("8 a gap", "8 a heat raised", "12 a gap", "12 a heat cleared");
  }

  @Test
  void anOldBoxsLostEventIsMadeGoodFromItsTelemetryButALateOneIsAwaited() {
    Box box = new Box(-100, true);
    box.report(0, 5, 0);
    box.change(6);
    box.report(6, 10, 0);
    String late = box.change(11);
    box.report(11, 12, 0);
    fed.event("a", late, 12);
    box.report(13, 20, 0);

    assertThat(fed.rows("")).containsExactly("8 a heat raised", "11 a heat cleared");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aKilledBoxsAlarmClearsWhenItRestartsThoughTheMonitorWasAway(boolean old) {
    Box box = new Box(-5, old);
    box.report(0, 5, 0);
    fed.event("a", box.change(6), 6);
    fed.fleet.advance(at(6));
    fed.publish(Topic.STATUS, "a", "offline", 7);
    stopMonitor();
    startMonitor(1000);
    WatchedBox.View remembered = fed.fleet.views(at(1000)).get(0);
    assertThat(remembered.health()).isEqualTo(Health.OFFLINE);
    assertThat(remembered.silentS()).isBetween(994.999, 995.001);
    fed.publish(Topic.STATUS, "a", "online", 1010);
    fed.fleet.advance(at(1010.5));
    new Box(500, old).report(1011, 1020, 0);

    assertThat(fed.rows("a"))
        .containsExactly(
            "6 a heat raised",
            "7 a offline",
            "7 monitor stopped",
            "500 a restarted",
            "500 a heat cleared",
            "1000 monitor started",
            "1010 a back");
  }

  @Test
  void aBoxThatFallsSilentGetsOneRowAndARetiredOneIsNotRemembered() {
    Box box = new Box(-100, false);
    box.report(0, 1, 0);
    for (int timeS = 2; timeS < 20; timeS++) {
      fed.fleet.advance(at(timeS));
    }
    box.report(20, 20, 0);
    fed.publish(Topic.STATUS, "a", "", 21);
    assertThat(fed.rows("")).containsExactly("7 a silent", "20 a back", "21 a retired");
    stopMonitor();
    startMonitor(30);
    assertThat(fed.fleet.views(at(30))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWrongClockOrASlowMessageMovesNoRowAndIsNoRestart(boolean old) {
    Box box = new Box(-100, old);
    box.clock = EPOCH - 86_400;
    box.report(0, 5, 0);
    fed.event("a", box.change(6), 9);
    box.clock = EPOCH;
    box.report(10, 15, 0);
    fed.telemetry("a", box.reading(16, 0), 26);
    fed.event("a", box.change(17), 26);

    assertThat(fed.rows("")).containsExactly("6 a heat raised", "17 a heat cleared");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoBoxesOfOneNameGetOneRowUntilOneGoes(boolean old) {
    List<Box> boxes = List.of(new Box(-100, old), new Box(old ? -50 : -100.1, old));
    boxes.get(0).report(0, 0, 0);
    for (int timeS = 1; timeS < 100; timeS++) {
      boxes.get(timeS % 2).report(timeS, timeS, 0);
      fed.publish(Topic.STATUS, "a", "offline", timeS);
      fed.publish(Topic.STATUS, "a", "online", timeS);
    }
    assertThat(fed.fleet.views(at(100)))
        .allMatch(v -> v.sharedName() && v.health() == Health.FAULT);
    boxes.get(1).report(100, 170, 0);

    assertThat(fed.fleet.views(at(170))).allMatch(v -> !v.sharedName() && v.health() == Health.OK);
    assertThat(fed.rows("")).containsExactly("1 a shared name");
  }
}
