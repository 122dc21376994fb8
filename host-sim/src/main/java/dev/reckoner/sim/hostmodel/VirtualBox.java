package dev.reckoner.sim.hostmodel;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.PictureSink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The box's own code in virtual time, wired to an audience with no delay and no loss. Frame hosts
 * ask for compact poses, as the shipped clients do.
 */
public final class VirtualBox {
  private final Box box;
  private final VirtualRun run;
  private final Map<String, PictureSink> frameSinks = new LinkedHashMap<>();

  public VirtualBox(Config config, Audience audience) {
    box = new Box(new BoxSettings(config.box().world(), config.box().rateHz(), 0));
    run = new VirtualRun(box);
    for (int i = 0; i < config.disHosts().size(); i++) {
      UnmodifiedHost host = audience.disHosts().get(i);
      box.addDisHost(
          host.name(),
          config.disHosts().get(i).settings(),
          (data, at, length, nanos) -> {
            host.receive(data, at, length, nanos, nanos);
            return true;
          },
          0);
    }
    for (int i = 0; i < config.framePorts().size(); i++) {
      FrameReadingHost host = audience.frameHosts().get(i);
      PictureSink sink =
          new PictureSink(picture -> host.receive(picture, run.nowNanos())).withUnfinishedPoses();
      frameSinks.put(host.name(), sink);
      FrameFeed feed =
          box.addFrameHost(
              host.name(),
              config.framePorts().get(i).settings(),
              new TappedSink(
                  sink, frame -> host.load().addFrame(frame.remaining(), run.nowNanos())),
              0);
      box.greet(feed, Greeting.compact(), 0);
    }
  }

  public Box box() {
    return box;
  }

  public void runUntil(long nanos) {
    run.runUntil(nanos);
  }

  public void receiveFromLan(DatagramStream datagram, long nanos) {
    run.receiveFromLan(
        datagram.data(), datagram.offset(), datagram.length(), datagram.source(), nanos);
  }

  /** Makes a frame host stop reading, or read again. */
  public void setStalled(String host, boolean stalled) {
    requireNonNull(frameSinks.get(host)).setStalled(stalled);
  }

  /** A line for each frame host that the box gave up on. */
  public List<String> disconnections() {
    return frameSinks.entrySet().stream()
        .filter(host -> host.getValue().abandonedBecause() != null)
        .map(
            host ->
                "the box disconnected " + host.getKey() + ": " + host.getValue().abandonedBecause())
        .toList();
  }
}
