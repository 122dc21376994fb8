package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.WorldSettings;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One reading of a capture, with what the datagrams so far have shown. It only goes forward. */
final class Tape implements AutoCloseable {
  final CaptureReader reader;
  final Scene scene;

  private final boolean raw;

  private boolean hasDatagram;
  private @Nullable BadInputException damage;

  /** The reader must be new. It may leave out what does not matter from {@code fromNanos} on. */
  Tape(CaptureReader reader, ReplaySettings settings, long fromNanos) {
    this.reader = reader;
    raw = settings.raw();
    scene = raw ? emptyScene() : new Scene(settings.world());
    if (settings.seeks()) {
      reader.seek(fromNanos);
    }
    next();
  }

  static Scene emptyScene() {
    return new Scene(WorldSettings.DEFAULT.withMaxEntities(1));
  }

  /** The time of the reader's datagram, which the scene has yet to take; or never. */
  long nextNanos() {
    return hasDatagram ? reader.timeNanos() : Nanos.NEVER;
  }

  boolean isAtEnd() {
    return !hasDatagram;
  }

  void next() {
    try {
      hasDatagram = reader.next();
    } catch (BadInputException e) {
      hasDatagram = false;
      damage = e;
    }
  }

  /** What ended the reading early, if anything did. */
  @Nullable BadInputException damage() {
    return damage;
  }

  /** Takes in, without sending, every datagram before this time. */
  void windTo(long nanos, BooleanSupplier givenUp) {
    for (; nextNanos() < nanos && !givenUp.getAsBoolean(); next()) {
      if (!raw) {
        scene.accept(reader);
      }
    }
  }

  @Override
  public void close() {
    reader.close();
  }
}
