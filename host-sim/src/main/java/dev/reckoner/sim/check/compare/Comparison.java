package dev.reckoner.sim.check.compare;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.sim.hostmodel.Audience;
import dev.reckoner.sim.hostmodel.HostReport;
import dev.reckoner.sim.hostmodel.ModelHost;
import dev.reckoner.sim.hostmodel.VirtualBox;
import dev.reckoner.sim.report.Numbers;
import java.util.ArrayList;
import java.util.List;

/** One pass of a capture, to a host with no box and to each host of a box at once. */
final class Comparison {
  /** After the last datagram, the box has this long to deliver what it has queued. */
  private static final long DRAIN_NANOS = 5 * Nanos.SECOND;

  /** A silence is cut short once it has lasted this long and every entity has gone. */
  private static final long SILENCE_NANOS = 60 * Nanos.SECOND;

  private final Config config;
  private final Audience audience;
  private final VirtualBox box;
  private long nowNanos;
  private long cutNanos;
  private long datagrams;
  private long lastCaptureNanos;
  private boolean stepsAreWholeSeconds = true;
  private boolean sharesTimes;

  Comparison(CaptureReader capture, Config config) {
    this.config = config;
    audience = new Audience(config);
    box = new VirtualBox(config, audience);
    DatagramStream lan = new ReadAhead(capture, this::fetchAhead);
    while (lan.next()) {
      noteStep(lan.timeNanos());
      runUpTo(lan.timeNanos());
      box.box().world().setUtcOffsetNanos(capture.startEpochNanos().orElse(0) + cutNanos);
      audience.measureAgainst(lan, nowNanos);
      audience.hearOnLan(lan, nowNanos);
      box.receiveFromLan(lan, nowNanos);
      datagrams++;
    }
    audience.endOfTraffic();
    box.runUntil(nowNanos + DRAIN_NANOS);
  }

  private void noteStep(long captureNanos) {
    if (datagrams > 0) {
      stepsAreWholeSeconds &= (captureNanos - lastCaptureNanos) % Nanos.SECOND == 0;
      sharesTimes |= captureNanos == lastCaptureNanos;
    }
    lastCaptureNanos = captureNanos;
  }

  private void fetchAhead(DatagramBatch batch) {
    box.box().world().entities().fetchAhead(batch);
    audience.fetchAhead(batch);
  }

  private void runUpTo(long captureNanos) {
    while (captureNanos - cutNanos - nowNanos > SILENCE_NANOS) {
      nowNanos += SILENCE_NANOS;
      box.runUntil(nowNanos);
      if (box.box().world().entities().size() == 0) {
        cutNanos = captureNanos - nowNanos;
      }
    }
    nowNanos = captureNanos - cutNanos;
    box.runUntil(nowNanos);
  }

  long datagrams() {
    return datagrams;
  }

  double durationS() {
    return Nanos.toSeconds(nowNanos);
  }

  HostReport hosts() {
    return new HostReport(audience, audience.behindTheBox(), nowNanos);
  }

  /** What a reader must know to take the figures rightly. */
  List<String> warnings() {
    List<String> lines = new ArrayList<>(box.disconnections());
    if (stepsAreWholeSeconds && sharesTimes && nowNanos > 0) {
      lines.add(
          "each second's datagrams have the same time, so peaks, delays and errors are too high, and wake-ups are too low");
    }
    if (cutNanos > 0) {
      lines.add(
          Numbers.brief(Nanos.toSeconds(cutNanos)) + " s with no DIS and no entities are left out");
    }
    long refused = box.box().counters().get(CoreFigure.PDUS_TABLE_FULL);
    if (refused > 0) {
      lines.add(
          refused
              + " states found the table full at world.max_entities = "
              + config.box().world().maxEntities()
              + ", and count in no error");
    }
    for (ModelHost host : audience.behindTheBox()) {
      if (host.filtersByRange() && !host.namesOwnship()) {
        lines.add(
            host.name()
                + " sends no PDUs here, so its ranges need interest.ownship or interest.ownship_position");
      }
    }
    return lines;
  }
}
