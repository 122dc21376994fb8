package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Entity;
import java.util.function.Supplier;

/** Sends recorded and made PDUs, with their rates and times set for the replay's speed. */
final class Retimer {
  /** A slow replay stretches the recorded jitter, and a box doubts stamps that spread by 62 ms. */
  private static final long MOST_LAG_NANOS = 25 * Nanos.MILLISECOND;

  private static final long NEGLIGIBLE_NANOS = Nanos.MILLISECOND / 10;

  final Receivers receivers = new Receivers(this::sendMade);

  private final Supplier<Tape> tape;
  private final Replay.Outlet outlet;
  private final Stamper stamper;
  private final Rates rates;
  private final boolean mutes;
  private final PduCursor cursor = new PduCursor();
  private final byte[] datagram = new byte[1 << 16];
  private boolean verbatim;
  private double speed;
  private long realNanos;
  private long positionNanos;
  private long pdusMade;
  private long voicePdusLeftOut;

  Retimer(Supplier<Tape> tape, ReplaySettings settings, Replay.Outlet outlet, long utcOffsetNanos) {
    this.tape = tape;
    this.outlet = outlet;
    stamper = new Stamper(utcOffsetNanos);
    rates = new Rates(key -> tape.get().scene.partFormatOf(key));
    mutes = settings.mutes();
    verbatim = settings.isPlain();
  }

  /** Whether receivers have had the capture from its start, and nothing else. */
  boolean isVerbatim() {
    return verbatim;
  }

  void endVerbatim() {
    verbatim = false;
  }

  /** Sets the moment for which PDUs are sent. The speed is 0 in a pause. */
  void at(long real, long position, double newSpeed) {
    realNanos = real;
    positionNanos = position;
    speed = newSpeed;
    receivers.at(real, position, speed < 1);
  }

  /** Sends the tape's datagram, and gives it to the scene. */
  void sendRecorded() {
    Tape playing = tape.get();
    CaptureReader reader = playing.reader;
    byte[] data = reader.data();
    System.arraycopy(data, reader.offset(), datagram, 0, reader.length());
    playing.scene.begin(reader);
    // The offset in the reader's bytes, less that in the copy, which grows as voice is cut out.
    int shift = reader.offset();
    int end = reader.offset() + reader.length();
    for (cursor.reset(data, reader.offset(), reader.length()); cursor.next(); ) {
      int at = cursor.at();
      int length = cursor.length();
      if (cursor.defect() != null) {
        continue;
      }
      if (mutes && speed != 1 && PduClass.of(data, at, length) == PduClass.VOICE) {
        int next = at + length;
        next = next < end && data[next] == 0 ? Math.min(end, padded(next, reader)) : next;
        System.arraycopy(data, next, datagram, at - shift, end - next);
        shift += next - at;
        voicePdusLeftOut++;
        continue;
      }
      receivers.beforeRecorded(data, at, length);
      if (playing.accept(data, at, length, false)) {
        receivers.afterRecorded(data, at, length);
        retimeRecorded(at - shift, length, reader);
      }
    }
    if (end > shift || reader.length() == 0) {
      outlet.send(datagram, 0, end - shift, reader.destinationPort());
    }
  }

  private static int padded(int offset, CaptureReader reader) {
    return reader.offset() + Pdu.aligned(offset - reader.offset());
  }

  private void retimeRecorded(int at, int length, CaptureReader reader) {
    long clock = RecordedClocks.clockOf(datagram, at, length);
    int stamp = Pdu.timestamp(datagram, at);
    long lagNanos = tape.get().clocks.lagNanos(clock, stamp, positionNanos);
    long validNanos = inOrder(datagram, at, realTimeOf(lagNanos), false);
    if (verbatim || Double.isInfinite(speed)) {
      stamper.noteUnchanged(clock, stamp, validNanos);
      return;
    }
    if (Pdu.isKnownVersion(Pdu.version(datagram, at))) {
      long recordedUtcNanos = reader.startEpochNanos().orElse(0) + positionNanos;
      stamper.moveOrderTime(datagram, at, length, recordedUtcNanos, validNanos, speed);
      reckonOn(datagram, at, validNanos, lagNanos, false);
      scale(datagram, at, length);
    }
    stamper.stamp(datagram, at, clock, validNanos);
  }

  private void sendMade(Announcement made, boolean reckoned) {
    if (verbatim) {
      return;
    }
    byte[] pdu = made.pdu().clone();
    if (!Double.isInfinite(speed)) {
      long clock = RecordedClocks.clockOf(pdu, 0, pdu.length);
      boolean dated = reckoned && speed > 0;
      long lagNanos =
          dated ? tape.get().clocks.lagNanos(clock, Pdu.timestamp(pdu, 0), positionNanos) : 0;
      long validNanos = inOrder(pdu, 0, realTimeOf(lagNanos), true);
      if (dated) {
        reckonOn(pdu, 0, validNanos, lagNanos, true);
      } else if (speed == 0 && Pdu.type(pdu, 0) == Pdu.ENTITY_STATE) {
        EntityStatePdu.setAppearanceBits(pdu, 0, EntityStatePdu.FROZEN);
      }
      scale(pdu, 0, pdu.length);
      stamper.stamp(pdu, 0, clock, validNanos);
    }
    pdusMade++;
    outlet.send(pdu, 0, pdu.length, Endpoint.port(made.destination()));
  }

  private void scale(byte[] data, int at, int length) {
    if (speed != 1) {
      rates.scale(data, at, length, speed);
    }
  }

  /** The real time for which to stamp a PDU that has this lag in the capture. */
  private long realTimeOf(long lagNanos) {
    return realNanos
        - Math.max(-MOST_LAG_NANOS, Math.min(MOST_LAG_NANOS, (long) (lagNanos / speed)));
  }

  /** An Entity State that cannot be stamped for its true time is reckoned to the time it gets. */
  private void reckonOn(byte[] data, int at, long validNanos, long lagNanos, boolean made) {
    double aheadNanos = (validNanos - realNanos) * speed + lagNanos;
    if (Math.abs(aheadNanos) < NEGLIGIBLE_NANOS
        || Math.abs(aheadNanos) > Nanos.SECOND
        || Pdu.type(data, at) != Pdu.ENTITY_STATE) {
      return;
    }
    Scene scene = tape.get().scene;
    Entity entity = scene.entity(EntityStatePdu.key(data, at));
    // A state that came out of order is not the one that the scene has.
    if (entity != null
        && entity.pduLength() == EntityStatePdu.length(data, at)
        && (made || Pdu.timestamp(entity.data(), entity.offset()) == Pdu.timestamp(data, at))) {
      long fromNanos = made ? positionNanos : entity.validAtNanos();
      byte[] later = scene.reissue(entity, fromNanos + (long) aheadNanos).pdu();
      int body = EntityStatePdu.VELOCITY;
      System.arraycopy(later, body, data, at + body, later.length - body);
    }
  }

  private long inOrder(byte[] data, int at, long validNanos, boolean made) {
    StampOrder order =
        Pdu.isEntityState(Pdu.type(data, at))
            ? receivers.stampsOf(EntityStatePdu.key(data, at))
            : null;
    return order == null ? validNanos : order.next(validNanos, made);
  }

  long pdusMade() {
    return pdusMade;
  }

  long voicePdusLeftOut() {
    return voicePdusLeftOut;
  }
}
