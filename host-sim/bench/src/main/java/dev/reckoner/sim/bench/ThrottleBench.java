package dev.reckoner.sim.bench;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.disfeed.PacketCap;
import dev.reckoner.math.Nanos;
import dev.reckoner.sending.Deviation;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.hostmodel.DisHostModel;
import dev.reckoner.sim.traffic.GroundTruth;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** How wrong a capped host is behind the box, and behind a latest-wins queue. In virtual time. */
final class ThrottleBench {
  /**
   * The usual mix, with thresholds tightened until it offers the load. The ranking was tuned on it.
   */
  private static final TrafficSettings MIXED =
      TrafficSettings.of(2000, 7, 60).withSending(Thresholds.of(0.1, 1, 5), null);

  /** The hard case: where all entities are alike, there is little to choose between them. */
  private static final TrafficSettings FIGHTERS =
      TrafficSettings.of(2000, 7, 60).withMix(Mix.parse("fighter"));

  private static final String P99 = "99% of errors";
  private static final String MEAN = "mean error";
  private static final long SETTLE_NANOS = 15 * Nanos.SECOND;
  private static final long SAMPLE_NANOS = 97 * Nanos.MILLISECOND;

  /** What an entity that the host lacks counts as. */
  private static final double MISSING_M = 10_000;

  private ThrottleBench() {}

  static List<Row> run() {
    List<Row> rows = new ArrayList<>(compare("2,000 mixed entities", MIXED));
    List<Row> fighters = compare("2,000 fighters", FIGHTERS);
    fighters.forEach(row -> rows.add(row.withoutTarget()));

    Map<String, List<Row>> further = new LinkedHashMap<>(Map.of("fighters", fighters));
    further.put("other aircraft", compare("", further("strike,transport,helicopter", 0.05, 0.5)));
    further.put("tanks and trucks", compare("", further("tank,truck", 0.03, 0.3)));
    further.put("fighters and ships", compare("", further("fighter,ship", 0.5, 3)));
    rows.add(worst(further, "further", P99));
    rows.add(worst(further, "further", MEAN));
    rows.addAll(heldOut());

    // Below the heartbeats the box leaves entities out, while the queue sends them all, late.
    int belowHeartbeats = (int) (0.9 * FIGHTERS.entities() / Thresholds.DEFAULT.heartbeatS());
    List<Row> starved = new ArrayList<>();
    compareAtCap(
        starved,
        "Fighters, cap 10% below their heartbeats (a missing one counts as 10 km): ",
        FIGHTERS,
        DisHostSettings.cappedAt(belowHeartbeats));
    starved.forEach(row -> rows.add(row.withoutTarget()));
    return rows;
  }

  /** Each offers enough that a quarter of it still carries every entity's heartbeat. */
  private static TrafficSettings further(String mix, double thresholdM, double thresholdDegrees) {
    return TrafficSettings.of(1000, 11, 60)
        .withMix(Mix.parse(mix))
        .withSending(Thresholds.of(thresholdM, thresholdDegrees, 5), null);
  }

  /** These judge a scheduler. They say nothing once it has been tuned on them, so do not. */
  private static List<Row> heldOut() {
    Map<String, TrafficSettings> mixes = new LinkedHashMap<>();
    mixes.put("helicopters", heldOut(800, "helicopter", 0.05, 0.5, null));
    mixes.put("ships and transports", heldOut(1200, "ship,transport", 0.01, 0.1, null));
    mixes.put("all kinds under FPW", heldOut(900, Mix.DEFAULT_TEXT, 0.5, 3, Algorithm.FPW));
    mixes.put("a few fighters over trucks", heldOut(1500, "fighter=1,truck=9", 0.2, 1, null));
    mixes.put(
        "strike and tanks under RVB", heldOut(600, "strike=2,tank", 0.05, 0.5, Algorithm.RVB));
    Map<String, List<Row>> measured = new LinkedHashMap<>();
    List<Row> rows = new ArrayList<>();
    mixes.forEach(
        (name, traffic) -> {
          measured.put(name, compare("Held out: " + name, traffic));
          measured.get(name).forEach(row -> rows.add(row.withoutTarget()));
        });
    rows.add(worst(measured, "held-out", P99));
    rows.add(worst(measured, "held-out", MEAN));
    return rows;
  }

  private static TrafficSettings heldOut(
      int entities,
      String mix,
      double thresholdM,
      double thresholdDegrees,
      @Nullable Algorithm algorithm) {
    return TrafficSettings.of(entities, 4099, 60)
        .withMix(Mix.parse(mix))
        .withSending(Thresholds.of(thresholdM, thresholdDegrees, 5), algorithm);
  }

  /** The mix and the cap at which the box gains least over the queue. */
  private static Row worst(Map<String, List<Row>> mixes, String kind, String figure) {
    return mixes.entrySet().stream()
        .flatMap(
            mix ->
                mix.getValue().stream()
                    .filter(row -> row.work().endsWith(figure))
                    .map(
                        row ->
                            Row.plain(
                                "Worst of "
                                    + mixes.size()
                                    + " "
                                    + kind
                                    + " mixes ("
                                    + mix.getKey()
                                    + "). "
                                    + row.work(),
                                row.unit(),
                                row.reckoner(),
                                row.peer())))
        .min(Comparator.comparingDouble(row -> row.peer() / row.reckoner()))
        .orElseThrow();
  }

  private static List<Row> compare(String name, TrafficSettings traffic) {
    long pdus = 0;
    for (Traffic stream = new Traffic(traffic); stream.next(); ) {
      pdus++;
    }
    double offered = pdus / traffic.seconds();
    List<Row> measured =
        new ArrayList<>(List.of(Row.atLeast(name + " offer", "PDU/s", offered, 4000)));
    for (int divisor : new int[] {2, 4}) {
      compareAtCap(
          measured,
          "Cap at 1/" + divisor + ", beside latest-wins: ",
          traffic,
          DisHostSettings.cappedAt((int) offered / divisor));
    }
    return measured;
  }

  private static void compareAtCap(
      List<Row> rows, String work, TrafficSettings scenario, DisHostSettings settings) {
    Host boxed = new Host();
    Box box = new Box(BoxSettings.DEFAULT);
    box.addDisHost("host", settings, boxed, 0);
    VirtualRun run = new VirtualRun(box);
    Host queued = new Host();
    LatestWins queue =
        new LatestWins(new PacketCap(settings.maxPacketsPerSecond(), settings.burst()), queued);
    Traffic traffic = new Traffic(scenario);
    for (long sampleNanos = SETTLE_NANOS; traffic.next(); ) {
      for (; sampleNanos < traffic.timeNanos(); sampleNanos += SAMPLE_NANOS) {
        run.runUntil(sampleNanos);
        queue.drain(sampleNanos);
        boxed.sample(traffic.truth(), sampleNanos);
        queued.sample(traffic.truth(), sampleNanos);
      }
      run.receiveFromLan(traffic);
      queue.offer(traffic);
    }
    rows.add(
        Row.versus(
            work + P99,
            "m",
            boxed.errorMm.getValueAtPercentile(99) / 1e3,
            queued.errorMm.getValueAtPercentile(99) / 1e3,
            3));
    rows.add(
        Row.versus(
            work + MEAN, "m", boxed.errorMm.getMean() / 1e3, queued.errorMm.getMean() / 1e3, 1));
  }

  /** A host that knows exactly when each state was valid, which is the best case for the queue. */
  private static final class Host implements DatagramSink {
    final Histogram errorMm = new Histogram(3);
    private final DisHostModel model = new DisHostModel();
    private final TrueState truth = new TrueState();
    private final Deviation deviation = new Deviation();

    @Override
    public boolean send(byte[] data, int at, int length, long validAtNanos) {
      model.take(data, at, validAtNanos, validAtNanos);
      return true;
    }

    void sample(GroundTruth world, long nanos) {
      for (int i = 0; i < world.entities(); i++) {
        DisHostModel.Belief belief = model.about(world.key(i));
        double errorM =
            !belief.isKnown()
                ? MISSING_M
                : deviation.measure(belief.motion(), nanos, world.at(i, nanos, truth)).distanceM();
        errorMm.recordValue(Math.round(errorM * 1e3));
      }
    }
  }

  /** First in, first out, where a newer state takes the place of its entity's waiting one. */
  private static final class LatestWins {
    private static final class Waiting {
      final byte[] pdu;
      final long arrivedNanos;

      Waiting(byte[] pdu, long arrivedNanos) {
        this.pdu = pdu;
        this.arrivedNanos = arrivedNanos;
      }
    }

    private final Map<Object, Waiting> queue = new LinkedHashMap<>();
    private final PacketCap cap;
    private final Host host;

    LatestWins(PacketCap cap, Host host) {
      this.cap = cap;
      this.host = host;
    }

    void offer(DatagramStream stream) {
      byte[] pdu = stream.copy();
      queue.put(
          Pdu.type(pdu, 0) == Pdu.ENTITY_STATE ? EntityStatePdu.key(pdu, 0) : new Object(),
          new Waiting(pdu, stream.timeNanos()));
      drain(stream.timeNanos());
    }

    void drain(long nowNanos) {
      for (Iterator<Waiting> waiting = queue.values().iterator();
          waiting.hasNext() && cap.allowsAtNanos(1) <= nowNanos;
          waiting.remove()) {
        Waiting next = waiting.next();
        cap.spend(nowNanos);
        host.send(next.pdu, 0, next.pdu.length, next.arrivedNanos);
      }
    }
  }
}
