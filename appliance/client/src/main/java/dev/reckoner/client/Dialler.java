package dev.reckoner.client;

import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import dev.reckoner.transport.EventLoops;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ManualIoEventLoop;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps a host's link to the box, and with reconnecting on, replaces one that is lost. */
final class Dialler implements AutoCloseable {
  private static final long RETRY_NANOS = 500 * Nanos.MILLISECOND;
  private static final int ONLY_ATTEMPT_MILLIS = 30_000;
  private static final int EACH_ATTEMPT_MILLIS = 1000;

  private final ManualIoEventLoop loop = EventLoops.newLoop(Thread.currentThread());
  private final ByteBuf received = Unpooled.directBuffer(1 << 18);
  private final InetSocketAddress box;
  private final boolean reconnect;
  private final Greeting greeting;
  private final Picture picture;
  private FrameLink link;
  private long dialledNanos;
  private boolean isLost;
  private @Nullable IOException lastLoss;

  Dialler(InetSocketAddress box, ClientOptions options, Picture picture) {
    this.box = box;
    this.picture = picture;
    reconnect = options.reconnect();
    greeting =
        new Greeting(
            options.detail(), Arrivals.WINDOW, new SecureRandom().nextLong(), options.name());
    link = dial();
  }

  private FrameLink dial() {
    dialledNanos = System.nanoTime();
    int withinMillis = reconnect ? EACH_ATTEMPT_MILLIS : ONLY_ATTEMPT_MILLIS;
    return new FrameLink(
        new BoxSocket(loop, box, withinMillis, received.clear()),
        new Arrivals(received),
        greeting,
        picture);
  }

  /** Waits for the outcome of the first attempt. */
  void open() throws IOException {
    try {
      link.open(new Patience(Nanos.NEVER));
    } catch (IOException e) {
      throwUnlessMendable(e);
    }
  }

  /** The newest link, which may have ended. */
  FrameLink link() {
    return link;
  }

  @Nullable IOException lastLoss() {
    return lastLoss;
  }

  /** Says whether the picture is new: by a frame, or emptied by the loss of the connection. */
  boolean poll(Patience patience, IntConsumer frameLengths) throws IOException {
    while (!isLost || redial(patience)) {
      try {
        return link.poll(patience, frameLengths);
      } catch (IOException e) {
        throwUnlessMendable(e);
        boolean isNews = lastLoss == null || link.hasHadFrames();
        isLost = true;
        lastLoss = e;
        if (isNews) {
          picture.lose();
          return true;
        }
      }
    }
    return false;
  }

  /** Begins another attempt, if its time comes soon enough. */
  private boolean redial(Patience patience) throws InterruptedIOException {
    long waitNanos;
    while ((waitNanos = dialledNanos + RETRY_NANOS - System.nanoTime()) > 0) {
      if (!patience.lasts()) {
        return false;
      }
      LockSupport.parkNanos(Math.min(waitNanos, patience.leftNanos()));
    }
    FrameLink.Request open = link.openRequest();
    link = dial();
    isLost = false;
    if (open != null) {
      link.request(open);
    }
    return true;
  }

  /** Says whether the messages went. Only with reconnecting on is it no error if they did not. */
  boolean send(ByteBuffer... messages) throws IOException {
    try {
      link.send(messages);
      return true;
    } catch (IOException e) {
      throwUnlessMendable(e);
      return false;
    }
  }

  private void throwUnlessMendable(IOException e) throws IOException {
    if (!reconnect || e instanceof InterruptedIOException || loop.isTerminated()) {
      throw e;
    }
  }

  @Override
  public void close() {
    if (!loop.isTerminated()) {
      link.close();
      isLost = false;
      EventLoops.close(loop);
      received.release();
    }
  }
}
