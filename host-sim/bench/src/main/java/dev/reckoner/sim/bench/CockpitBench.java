package dev.reckoner.sim.bench;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.ManagementPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.hostmodel.Calls;
import dev.reckoner.sim.hostmodel.Deliveries;
import dev.reckoner.sim.traffic.BattleSettings;
import dev.reckoner.telemetry.Alarm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The promises of a capped DIS feed, through a real box on loopback that takes 50,000 states a
 * second. Each run adds one kind of trouble.
 */
final class CockpitBench {
  private static final int CAP = 1000;
  private static final double FRAME_AND_20_MS = 1000.0 / 60 + 20;
  private static final double DATA_WAIT_MS = 2000;

  /** The heartbeat, and the second by which a burst may delay it. */
  private static final double HEARTBEAT_GAP_S = 5 + 1;

  /** Their heartbeats take 400 packets a second. */
  private static final int ENTITIES = 2000;

  /** Not a multiple of the frame time, so that lone events fall on every part of a frame. */
  private static final CockpitLan.Shots LONE = new CockpitLan.Shots(1, 0.0213);

  private static final BattleSettings SIX_NETS =
      BattleSettings.NONE.withRadios(6, 100).withEmitters(10, 10).withData(20, CockpitLan.OWNSHIP);

  private final int seconds;
  private final List<Row> rows = new ArrayList<>();
  private double leastPdusPerSecond = Double.POSITIVE_INFINITY;

  private CockpitBench(int seconds) {
    this.seconds = seconds;
  }

  static List<Row> run(int seconds) throws IOException {
    CockpitBench bench = new CockpitBench(seconds);
    bench.underTheCap();
    bench.sixNets();
    bench.salvos();
    bench.tooMuchVoice();
    bench.tooMuchData();
    bench.rows.add(
        Row.atLeast(
            "The least that the box took in any run",
            "PDU/s",
            bench.leastPdusPerSecond,
            0.99 * ProcessBench.STATES_PER_SECOND));
    return bench.rows;
  }

  private CockpitRun play(
      String interest, int entities, BattleSettings battle, CockpitLan.Shots shots)
      throws IOException {
    CockpitRun run =
        CockpitRun.play(
            CAP, interest, new CockpitLan(entities, battle, shots, LiveRun.SETTLE_S + seconds));
    leastPdusPerSecond = Math.min(leastPdusPerSecond, run.pdusPerSecond());
    return run;
  }

  /** A sender's heartbeat may be no news to the host, and then the box need not pass it on. */
  private static Predicate<byte[]> allButHeartbeats() {
    Map<Long, Integer> lastStamps = new HashMap<>();
    return pdu -> {
      if (Pdu.type(pdu, 0) != Pdu.ENTITY_STATE) {
        return true;
      }
      int stamp = Pdu.timestamp(pdu, 0);
      Integer last = lastStamps.put(EntityStatePdu.key(pdu, 0), stamp);
      return last != null
          && Nanos.toSeconds(Timestamp.nanosBetween(last, stamp))
              < 0.9 * Thresholds.DEFAULT.heartbeatS();
    };
  }

  private void underTheCap() throws IOException {
    Deliveries got =
        play("sites = [" + CockpitLan.SITE + "]", ENTITIES, SIX_NETS, LONE)
            .deliveries(allButHeartbeats());
    double worstMs =
        Stream.of(PduClass.values())
            .mapToDouble(each -> got.waits(each).maxMs())
            .max()
            .orElseThrow();
    rows.add(
        Row.atMost(
            "Filtered to under the cap: the worst delay of any class",
            "ms",
            worstMs,
            FRAME_AND_20_MS));
    rows.add(Row.atMost("Filtered to under the cap: lost", "PDUs", got.missing(), 0));
  }

  private void sixNets() throws IOException {
    CockpitRun run = play("", ENTITIES, SIX_NETS, LONE);
    Deliveries got = run.deliveries(pdu -> true);
    addLoneEvents("Six busy nets", got);
    rows.add(Row.plain("Six busy nets: voice, median", "ms", got.waits(PduClass.VOICE).medianMs()));
    rows.add(
        Row.atMost(
            "Six busy nets: voice, 99%", "ms", got.waits(PduClass.VOICE).percentileMs(99), 20));
    rows.add(
        Row.atMost(
            "Six busy nets: voice lost",
            "packets",
            (double) (got.calls().packetsOffered() - got.calls().packetsHeard()),
            0));
    rows.add(
        Row.atMost(
            "Six busy nets: data, worst", "ms", got.waits(PduClass.DATA).maxMs(), DATA_WAIT_MS));
    addHeartbeats("Six busy nets", run);
  }

  /** The heartbeats of 3,000 entities and a salvo do not fit in one second's cap together. */
  private void salvos() throws IOException {
    CockpitLan.Shots salvos = new CockpitLan.Shots(500, 7);
    CockpitRun run = play("", 3000, BattleSettings.NONE, salvos);
    Deliveries got = run.deliveries(pdu -> true);
    double capNeedsMs = 1000.0 * salvos.rounds() / CAP;
    rows.add(
        Row.atMost(
            "Salvos of 500 at once: the last event (the cap needs 500 ms)",
            "ms",
            got.waits(PduClass.EVENT).maxMs(),
            capNeedsMs + FRAME_AND_20_MS));
    addLostEvents("Salvos", got);
    addHeartbeats("Salvos", run);
  }

  private void tooMuchVoice() throws IOException {
    CockpitRun run = play("", ENTITIES, BattleSettings.NONE.withRadios(24, 100), LONE);
    Deliveries got = run.deliveries(pdu -> true);
    Calls calls = got.calls();
    addLoneEvents("Too much voice", got);
    rows.add(
        Row.atMost("Too much voice: voice, worst", "ms", got.waits(PduClass.VOICE).maxMs(), 150));
    rows.add(Row.atMost("Too much voice: gaps within calls", "gaps", (double) calls.gaps(), 0));
    rows.add(Row.atLeast("Too much voice: calls heard whole", "calls", (double) calls.whole(), 1));
    rows.add(Row.plain("Too much voice: calls cut short", "calls", (double) calls.cut()));
    rows.add(Row.plain("Too much voice: calls left out", "calls", (double) calls.missed()));
    addHeartbeats("Too much voice", run);
  }

  /** Half is for the host, and fits beside the heartbeats. The other half does not. */
  private void tooMuchData() throws IOException {
    CockpitRun run =
        play("", ENTITIES, BattleSettings.NONE.withData(900, CockpitLan.OWNSHIP), LONE);
    Deliveries got = run.deliveries(pdu -> true);
    addLoneEvents("Too much data", got);
    Predicate<byte[]> isForHost =
        pdu -> EntityKey.id(ManagementPdu.addressee(pdu, 0, pdu.length)) == CockpitLan.OWNSHIP;
    Deliveries own = run.deliveries(isForHost);
    rows.add(
        Row.atMost(
            "Too much data: what is addressed to the host, worst",
            "ms",
            own.waits(PduClass.DATA).maxMs(),
            DATA_WAIT_MS));
    rows.add(
        Row.atMost("Too much data: what is addressed to the host, lost", "PDUs", own.missing(), 0));
    double worstMs = got.waits(PduClass.DATA).maxMs();
    rows.add(
        Row.plain(
            "Too much data: the rest, not delivered by the end",
            "PDUs",
            got.missing() - own.missing()));
    boolean late = got.missing() > 0 || worstMs > DATA_WAIT_MS;
    boolean alarmed = run.alarms().contains(Alarm.LATE_PDUS.key());
    rows.add(
        Row.atMost(
            "Too much data: a wait of over 2 s with no alarm",
            "runs",
            late && !alarmed ? 1 : 0,
            0));
    addHeartbeats("Too much data", run);
  }

  private void addLoneEvents(String run, Deliveries got) {
    rows.add(
        Row.atMost(
            run + ": a lone event, 99%", "ms", got.waits(PduClass.EVENT).percentileMs(99), 2));
    addLostEvents(run, got);
  }

  private void addLostEvents(String run, Deliveries got) {
    rows.add(
        Row.atMost(
            run + ": events lost or out of order",
            "events",
            (double) (got.events().offered() - got.events().delivered()),
            0));
  }

  private void addHeartbeats(String name, CockpitRun run) {
    rows.add(
        Row.atMost(
            name + ": the longest gap between an entity's states",
            "s",
            run.longestGapS(),
            HEARTBEAT_GAP_S));
    rows.add(
        Row.atMost(
            name + ": live entities deactivated", "entities", (double) run.deactivations(), 0));
  }
}
