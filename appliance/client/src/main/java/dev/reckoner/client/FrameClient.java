package dev.reckoner.client;

import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * A frame host's connection to a box. It starts no thread: make it and use it on one of yours.
 *
 * <pre>{@code
 * try (FrameClient box = FrameClient.connect(new InetSocketAddress("127.0.0.1", 3100))) {
 *   while (true) {
 *     box.next().forEach(entity -> draw(entity.x, entity.y, entity.z));
 *   }
 * }
 * }</pre>
 */
public final class FrameClient implements AutoCloseable {
  private final Picture picture = new Picture();
  private final Dialler dialler;
  private final OwnPublisher publisher;
  private int lastRequest;
  private IntConsumer frameLengths = bytes -> {};

  private FrameClient(InetSocketAddress box, ClientOptions options) {
    dialler = new Dialler(box, options, picture);
    publisher = new OwnPublisher(dialler, picture);
  }

  public static FrameClient connect(InetSocketAddress box) throws IOException {
    return connect(box, ClientOptions.DEFAULT);
  }

  /** With reconnecting on, a box that is not there yet is no error. */
  public static FrameClient connect(InetSocketAddress box, ClientOptions options)
      throws IOException {
    if (box.isUnresolved()) {
      throw new UnknownHostException("no address is known for " + box.getHostString());
    }
    FrameClient client = new FrameClient(box, options);
    try {
      client.dialler.open();
    } catch (IOException e) {
      client.close();
      throw e;
    }
    return client;
  }

  /** Whether the connection stood when the client last used it. */
  public boolean isConnected() {
    return dialler.link().isOpen();
  }

  /** With reconnecting on: why the last connection was lost, or the last attempt failed. */
  public Optional<IOException> lastLoss() {
    return Optional.ofNullable(dialler.lastLoss());
  }

  /** The picture as of the last frame applied. */
  public Picture picture() {
    return picture;
  }

  /** Gives the listener the length in bytes of each later frame, whether returned or skipped. */
  public void onFrameLength(IntConsumer listener) {
    frameLengths = listener;
  }

  /** Waits for the next frame and applies it, as {@link #poll} does. */
  public Picture next() throws IOException {
    poll(Nanos.NEVER);
    return picture;
  }

  /**
   * Applies the next frame if it comes within the timeout, and says whether it did. Stale frames
   * are passed over, and their removals, descriptions, shots and PDUs come with the frame that is
   * returned. A call that comes long after one that found only stale frames may wait up to 0.2 s,
   * whatever its timeout. With reconnecting on, a lost connection counts as one frame that removes
   * everything.
   */
  public boolean poll(long timeoutNanos) throws IOException {
    if (dialler.poll(new Patience(timeoutNanos), frameLengths)) {
      return true;
    }
    // The host may draw all the same, and a skipped frame may have added entities.
    picture.finishPoses();
    return false;
  }

  /**
   * Asks for the world as of now plus {@code lead}, which ends frames at the fixed rate. Returns
   * the number that {@link Picture#requestNumber} has once the reply is applied.
   */
  public int request(Duration lead) {
    long leadMicros = lead.toNanos() / 1000;
    if (Math.abs(leadMicros) > FrameFormat.MAX_LEAD_MICROS) {
      throw new IllegalArgumentException("the lead must be within 10 s, not " + lead);
    }
    lastRequest = lastRequest == Integer.MAX_VALUE ? 1 : lastRequest + 1;
    dialler.link().request(new FrameLink.Request(lastRequest, (int) leadMicros));
    return lastRequest;
  }

  /** Sends one datagram of the host's own PDUs to the LAN and the box's other hosts. */
  public void send(byte[] datagram) throws IOException {
    trySend(datagram);
  }

  /**
   * The same, and says whether it went. This and the calls below return false only while a client
   * that reconnects is disconnected; any other throws.
   */
  public boolean trySend(byte[] datagram) throws IOException {
    if (datagram.length > Pdu.MAX_DATAGRAM_BYTES) {
      throw new IllegalArgumentException(
          "a datagram holds at most " + Pdu.MAX_DATAGRAM_BYTES + " bytes");
    }
    return dialler.send(Messages.datagram(datagram));
  }

  /** Gives the box the entity's pose as of now. Call it in each frame; the box sends the DIS. */
  public boolean publish(OwnEntity entity) throws IOException {
    return publish(entity, System.nanoTime());
  }

  /** The same for a pose that was true at the given time, by any steady clock of the host's. */
  public boolean publish(OwnEntity entity, long timeNanos) throws IOException {
    return publisher.publish(entity, timeNanos);
  }

  /** Deactivates the entity. It may be published again. */
  public boolean end(OwnEntity entity) throws IOException {
    return publisher.end(entity);
  }

  /** Sends a Fire, and returns its event number; or 0 if it did not go. */
  public int fire(OwnShot shot) throws IOException {
    return publisher.fire(shot);
  }

  /** Sends a Detonation, with its Fire's event number and a result such as a hit. */
  public boolean detonate(OwnShot shot, int event, int result) throws IOException {
    return publisher.detonate(shot, event, result);
  }

  /** Says goodbye, so that the box does not take this host for lost. It never waits for the box. */
  @Override
  public void close() {
    dialler.close();
  }
}
