package dev.reckoner.sim.watch.demo;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Cable;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.sim.box.BoxProcess;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The demo's frame host. It sleeps until each frame is whole, and reports once a second. */
final class DemoHost {
  private static final long POLL_NANOS = 200 * Nanos.MILLISECOND;

  private final BoxProcess box;
  private final Cockpit cockpit;
  private final Exercise exercise;
  private final Narrator narrator;
  private long cablePackets;
  private long wakeups;

  DemoHost(BoxProcess box, Cockpit cockpit, Exercise exercise, Narrator narrator) {
    this.box = box;
    this.cockpit = cockpit;
    this.exercise = exercise;
    this.narrator = narrator;
  }

  void run(int seconds, BooleanSupplier stopped) throws IOException {
    Map<String, Object> status = box.status();
    long packetsShown = 0;
    long wakeupsShown = 0;
    try (FrameClient client = FrameClient.connect(box.address("frames"))) {
      long startNanos = client.next().timeNanos();
      client.onFrameLength(bytes -> cablePackets += Cable.packetsOfFrame(bytes));
      Phase phase = null;
      for (int second = 1; second <= seconds && !narrator.isUnheard(); second++) {
        Phase next = Phase.at(second - 0.5, seconds);
        if (next != phase) {
          phase = next;
          narrator.begin(phase);
          exercise.enter(phase);
        }
        cockpit.announceRadio(box.address("cockpit"));
        if (!readUntil(client, startNanos + second * Nanos.SECOND, stopped)) {
          break;
        }
        status = box.status();
        DoubleSummaryStatistics errors = exercise.errors(client.picture());
        CockpitRadio.Heard voice = cockpit.radio().takeHeard();
        narrator.show(
            new Second(
                second,
                phase.name().toLowerCase(Locale.ROOT),
                Narrator.figure(status, CoreFigure.PDUS_PER_SECOND),
                cablePackets - packetsShown,
                wakeups - wakeupsShown,
                cockpit.takeCablePackets(),
                cockpit.takeWakeups(),
                voice.packets(),
                voice.delayMaxMs(),
                client.picture().size(),
                errors.getAverage(),
                Math.max(0, errors.getMax()),
                status.getOrDefault("alarms", "").toString()));
        packetsShown = cablePackets;
        wakeupsShown = wakeups;
      }
    } finally {
      narrator.conclude(status, packetsShown, wakeupsShown);
      narrator.say("%s", cockpit.radio().summary());
    }
  }

  /** Returns false if it was stopped first. */
  private boolean readUntil(FrameClient client, long endNanos, BooleanSupplier stopped)
      throws IOException {
    // Frame times jitter, and a frame due at the end of a second belongs to that second.
    while (client.picture().timeNanos() < endNanos - 5 * Nanos.MILLISECOND) {
      if (stopped.getAsBoolean()) {
        return false;
      }
      if (client.poll(POLL_NANOS)) {
        wakeups++;
      }
    }
    return true;
  }
}
