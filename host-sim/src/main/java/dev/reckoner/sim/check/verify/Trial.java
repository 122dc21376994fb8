package dev.reckoner.sim.check.verify;

import static java.util.Objects.requireNonNull;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.hostmodel.Audience;
import dev.reckoner.sim.hostmodel.HostReport;
import dev.reckoner.sim.hostmodel.ModelHost;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a scenario, against an embedded box or a real one. */
final class Trial {
  private final VerifyScenario scenario;
  private final long seed;
  private final @Nullable Target target;
  private final Audience audience;
  private final TelemetryLog telemetry = new TelemetryLog();
  private final List<String> notes = new ArrayList<>();

  /** The times at which a stall starts or ends. */
  private final PriorityQueue<Long> stallChanges = new PriorityQueue<>();

  private long nowNanos;
  private long trafficNanos;

  Trial(VerifyScenario scenario, long seed, @Nullable Target target) {
    this.scenario = scenario;
    this.seed = seed;
    this.target = target;
    audience = new Audience(scenario.config());
    scenario
        .stalls()
        .forEach(stall -> stallChanges.addAll(List.of(stall.fromNanos(), stall.untilNanos())));
  }

  /** A run that cannot be finished is a failure like any other, so that the reports show it. */
  Findings run() {
    long startNanos = System.nanoTime();
    List<Supplier<Judgement>> judges =
        scenario.expectations().stream().map(expectation -> expectation.watch(this)).toList();
    List<Judgement> outcomes;
    try (DatagramStream traffic = scenario.traffic().apply(seed)) {
      play(traffic);
      outcomes = judges.stream().map(Supplier::get).toList();
    } catch (IOException | UncheckedIOException | BadInputException e) {
      Throwable cause =
          e instanceof UncheckedIOException unchecked ? requireNonNull(unchecked.getCause()) : e;
      outcomes =
          List.of(
              Judgement.untested(
                  Expectation.THE_BOX, "the scenario runs", String.valueOf(cause.getMessage())));
    }
    List<ModelHost> shown =
        audience.behindTheBox().stream()
            .filter(host -> !isLive() || scenario.involves(host.name()))
            .toList();
    return new Findings(
        scenario.name(),
        scenario.file(),
        seed,
        isLive(),
        Nanos.toSeconds(nowNanos),
        Nanos.toSeconds(System.nanoTime() - startNanos),
        outcomes,
        List.copyOf(notes),
        new HostReport(audience, shown, trafficNanos));
  }

  private void play(DatagramStream traffic) throws IOException {
    FaultyStream wire = new FaultyStream(traffic, scenario.faults(), seed);
    CaptureReader capture = traffic instanceof CaptureReader reader ? reader : null;
    try (BoxUnderTest box =
        target == null
            ? new EmbeddedBox(
                scenario,
                audience,
                telemetry,
                capture == null ? 0 : capture.startEpochNanos().orElse(0))
            : new RemoteBox(target, scenario, audience, telemetry)) {
      wire.onSend(sent -> measure(box, sent));
      while (wire.next()) {
        runUntil(box, wire.timeNanos());
        box.receive(wire, sentNanos -> audience.hearOnLan(wire, sentNanos));
      }
      trafficNanos = nowNanos;
      audience.endOfTraffic();
      runUntil(box, nowNanos + scenario.settleNanos());
      audience.advance(nowNanos);
      notes.addAll(box.notes());
    }
    notes.addAll(capture == null ? List.of() : capture.warnings());
    wire.idleFaults()
        .forEach(
            fault ->
                notes.add(
                    "a fault of "
                        + fault.kind().name().toLowerCase(Locale.ROOT)
                        + " struck no datagram; check its sender and times"));
  }

  private void measure(BoxUnderTest box, DatagramStream sent) {
    if (sent.timeNanos() > Nanos.ofSeconds(VerifyScenario.MAX_SECONDS)) {
      throw new BadInputException(
          "the capture spans more than the limit of a week; cut it with editcap");
    }
    try {
      runUntil(box, sent.timeNanos());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (nowNanos >= scenario.measureFromNanos()) {
      audience.measureAgainst(sent, nowNanos);
    }
  }

  private void runUntil(BoxUnderTest box, long nanos) throws IOException {
    while (!stallChanges.isEmpty() && stallChanges.element() <= nanos) {
      long changeNanos = stallChanges.remove();
      box.runUntil(changeNanos);
      scenario
          .stalls()
          .forEach(stall -> box.setStalled(stall.host(), isStalled(stall.host(), changeNanos)));
    }
    box.runUntil(nanos);
    nowNanos = nanos;
  }

  private boolean isStalled(String host, long nanos) {
    return scenario.stalls().stream()
        .anyMatch(
            stall ->
                stall.host().equals(host)
                    && nanos >= stall.fromNanos()
                    && nanos < stall.untilNanos());
  }

  VerifyScenario scenario() {
    return scenario;
  }

  Audience audience() {
    return audience;
  }

  ModelHost host(String name) {
    return audience.behindTheBox().stream()
        .filter(host -> host.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  TelemetryLog telemetry() {
    return telemetry;
  }

  boolean isLive() {
    return target != null;
  }

  long nowNanos() {
    return nowNanos;
  }
}
