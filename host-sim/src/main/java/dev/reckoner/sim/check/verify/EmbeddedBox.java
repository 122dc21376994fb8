package dev.reckoner.sim.check.verify;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.hostmodel.Audience;
import dev.reckoner.sim.hostmodel.VirtualBox;
import java.util.List;
import java.util.function.LongConsumer;

/** The box in virtual time. It needs no broker: each second's status stands for its telemetry. */
final class EmbeddedBox implements BoxUnderTest {
  private final VirtualBox box;
  private final TelemetryLog telemetry;
  private long nextTelemetryNanos;

  EmbeddedBox(
      VerifyScenario scenario, Audience audience, TelemetryLog telemetry, long startEpochNanos) {
    this.telemetry = telemetry;
    box = new VirtualBox(scenario.config(), audience);
    box.box().world().setUtcOffsetNanos(startEpochNanos);
    nextTelemetryNanos =
        scenario.needsTelemetry() && scenario.config().mqtt().broker() != null
            ? Nanos.SECOND
            : Nanos.NEVER;
  }

  @Override
  public void runUntil(long nanos) {
    for (; nextTelemetryNanos <= nanos; nextTelemetryNanos += Nanos.SECOND) {
      box.runUntil(nextTelemetryNanos);
      telemetry.add(nextTelemetryNanos, box.box().status(nextTelemetryNanos));
    }
    box.runUntil(nanos);
  }

  @Override
  public void receive(DatagramStream datagram, LongConsumer onSend) {
    onSend.accept(datagram.timeNanos());
    box.receiveFromLan(datagram, datagram.timeNanos());
  }

  @Override
  public void setStalled(String frameHost, boolean stalled) {
    box.setStalled(frameHost, stalled);
  }

  @Override
  public List<String> notes() {
    return box.disconnections();
  }
}
