package dev.reckoner.inspect;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import java.util.function.Consumer;

/**
 * Feeds a capture to a box. No frames run and no host stays connected, so a silence costs nothing
 * and no PDU waits in a queue.
 */
final class CaptureRun {
  final CaptureReader capture;
  final Box box;
  private final boolean empty;
  private boolean hasDatagram;

  CaptureRun(CaptureReader capture, BoxSettings settings) {
    this.capture = capture;
    box = new Box(new BoxSettings(settings.world(), settings.rateHz(), 0));
    hasDatagram = capture.next();
    empty = !hasDatagram;
    box.world().setUtcOffsetNanos(capture.startEpochNanos().orElse(0));
  }

  boolean isEmpty() {
    return empty;
  }

  /** Gives the box, and then the observer, each datagram up to and including the given time. */
  void readUntil(long nanos, Consumer<DatagramStream> observer) {
    for (; hasDatagram && capture.timeNanos() <= nanos; hasDatagram = capture.next()) {
      box.receiveFromLan(
          capture.data(),
          capture.offset(),
          capture.length(),
          capture.source(),
          capture.timeNanos());
      observer.accept(capture);
    }
  }

  /** The first frame of a host that connects at this time. Times must not go back. */
  Picture pictureAt(long nanos, Coordinates coordinates) {
    readUntil(nanos, datagram -> {});
    FrameSettings usual = FrameSettings.DEFAULT;
    PictureSink host = new PictureSink(picture -> {});
    FrameFeed feed =
        box.addFrameHost(
            "inspect",
            new FrameSettings(
                usual.rateHz(), coordinates, usual.origin(), 0, usual.snapM(), usual.interest()),
            host,
            nanos);
    feed.request(1, 0);
    box.advance(nanos);
    box.removeHost(feed);
    return host.picture();
  }
}
