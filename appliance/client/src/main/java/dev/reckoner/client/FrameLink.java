package dev.reckoner.client;

import dev.reckoner.frame.BadFrameException;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The frame link over one connection: the greeting, receipts, requests and the box's silence. */
final class FrameLink {
  /** A request that the box has yet to answer. */
  record Request(int number, int leadMicros) {}

  private static final int FRAMES_PER_RECEIPT = 8;
  private static final long SILENT_AFTER_NANOS = 3 * Nanos.SECOND;
  private static final int SILENT_AFTER_PERIODS = 3;

  /** When a frame is this late, any byte wakes the reader, since any byte shows life. */
  private static final long OVERDUE_NANOS = Nanos.SECOND;

  /** A host that calls more rarely and never waits could find only stale frames every time. */
  private static final long RARELY_NANOS = 200 * Nanos.MILLISECOND;

  private final BoxSocket socket;
  private final Arrivals arrivals;
  private final Greeting greeting;
  private final Picture picture;
  private boolean greeted;
  private boolean hostTimed;
  private boolean hadOnlyStaleFrames;
  private @Nullable Request openRequest;
  private @Nullable IOException fault;
  private int appliedSequence = -1;
  private int receiptSequence = -1;
  private long quietSinceNanos;
  private long awaySinceNanos;

  FrameLink(BoxSocket socket, Arrivals arrivals, Greeting greeting, Picture picture) {
    this.socket = socket;
    this.arrivals = arrivals;
    this.greeting = greeting;
    this.picture = picture;
  }

  /** Greets the box once the connection is made, and says whether it has been. */
  boolean open(Patience patience) throws IOException {
    if (!greeted && socket.awaitConnection(patience)) {
      greeted = true;
      quietSinceNanos = awaySinceNanos = System.nanoTime();
      socket.write(ByteBuffer.wrap(greeting.toBytes()));
      sendRequest();
    }
    return greeted;
  }

  boolean isOpen() {
    return greeted && socket.isOpen();
  }

  boolean hasHadFrames() {
    return arrivals.hasHadFrames();
  }

  /** Applies the next fresh frame, and skips the stale ones. Says whether one came in time. */
  boolean poll(Patience patience, IntConsumer frameLengths) throws IOException {
    if (fault != null) {
      throw fault;
    }
    if (!open(patience)) {
      return false;
    }
    long awayNanos = System.nanoTime() - awaySinceNanos;
    arrivals.hostWasAway(awayNanos);
    if (hadOnlyStaleFrames && awayNanos > RARELY_NANOS) {
      patience.extendTo(RARELY_NANOS);
    }
    try {
      do {
        boolean silent = !gather(patience);
        if (applyFresh(frameLengths)) {
          return true;
        }
        arrivals.throwIfDamaged();
        if (silent) {
          socket.end(new IOException(BoxSocket.SILENT));
        }
        if (!socket.isOpen()) {
          throw socket.whyEnded();
        }
      } while (patience.lasts());
      return false;
    } catch (BadFrameException e) {
      fault = e;
      socket.end(e);
      throw e;
    } finally {
      awaySinceNanos = System.nanoTime();
    }
  }

  /** Reads all that has arrived, and waits for more if that is no frame. False means silence. */
  private boolean gather(Patience patience) {
    // Bytes also come while a message is being written.
    arrivals.scan();
    long quietNanos = System.nanoTime() - quietSinceNanos;
    long untilSilentNanos =
        arrivals.hasFrame() || (hostTimed && openRequest == null)
            ? Nanos.NEVER
            : SILENT_AFTER_NANOS + SILENT_AFTER_PERIODS * periodNanos() - quietNanos;
    long waitNanos = arrivals.hasFrame() ? 0 : Math.min(patience.leftNanos(), untilSilentNanos);
    int leastBytes = quietNanos > OVERDUE_NANOS + periodNanos() ? 1 : arrivals.missingBytes();
    boolean heard = false;
    while (arrivals.hasRoom(receiptSequence) && socket.read(leastBytes, waitNanos)) {
      heard = true;
      quietSinceNanos = System.nanoTime();
      arrivals.scan();
      leastBytes = arrivals.missingBytes();
      waitNanos = 0;
    }
    return heard || untilSilentNanos > 0;
  }

  /** Bounded, so that a damaged period neither overflows nor hides the box's silence for long. */
  private long periodNanos() {
    return Math.max(0, Math.min(picture.periodNanos(), 60 * Nanos.SECOND));
  }

  private boolean applyFresh(IntConsumer frameLengths) throws BadFrameException {
    if (!arrivals.hasFrame()) {
      return false;
    }
    boolean boxWasHeldBack = arrivals.usesUpWindow(receiptSequence);
    boolean fresh = false;
    while (!fresh && arrivals.hasFrame()) {
      ByteBuffer frame = arrivals.take();
      // It may bring the period, by which it is judged.
      picture.skip(frame);
      fresh =
          picture.requestNumber() != 0
              || !(boxWasHeldBack || arrivals.isOld(picture.timeNanos(), periodNanos()));
      if (fresh) {
        picture.show();
        arrivals.caughtUp();
      }
      appliedSequence = frame.getInt(FrameFormat.HEADER_SEQUENCE);
      frameLengths.accept(frame.limit());
    }
    if (openRequest != null && openRequest.number == picture.requestNumber()) {
      openRequest = null;
    }
    if (appliedSequence - receiptSequence >= FRAMES_PER_RECEIPT) {
      receiptSequence = appliedSequence;
      quietSinceNanos = System.nanoTime();
      socket.write(Messages.receipt(appliedSequence, picture.timeNanos()));
    }
    hadOnlyStaleFrames = !fresh;
    return fresh;
  }

  /** Sends the request now, or with the greeting. */
  void request(Request request) {
    // A host that asks anew in each of its frames must still learn of a box that answers none.
    if (openRequest == null) {
      quietSinceNanos = System.nanoTime();
    }
    hostTimed = true;
    openRequest = request;
    sendRequest();
  }

  private void sendRequest() {
    if (openRequest != null && isOpen()) {
      socket.write(Messages.request(openRequest.number, openRequest.leadMicros));
    }
  }

  @Nullable Request openRequest() {
    return openRequest;
  }

  /** Sends the messages in one write, and throws if the connection has ended. */
  void send(ByteBuffer... messages) throws IOException {
    if (isOpen()) {
      socket.write(messages);
    }
    if (!isOpen()) {
      throw socket.whyEnded();
    }
  }

  void close() {
    if (isOpen()) {
      socket.offer(Messages.goodbye());
    }
    fault = new IOException("the client is closed");
    socket.end(fault);
  }
}
