package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.math.Nanos;
import java.util.function.Supplier;

/** Sends recorded and made PDUs, with their rates and times set for the replay's speed. */
final class Retimer {
  /** A slow replay stretches the recorded jitter, and a box distrusts stamps that lag by more. */
  private static final long MOST_LAG_NANOS = 110 * Nanos.MILLISECOND;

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
    long validNanos = inOrder(datagram, at, realNanos - lagNanos(datagram, at, clock), false);
    if (verbatim || Double.isInfinite(speed)) {
      stamper.noteUnchanged(clock, Pdu.timestamp(datagram, at), validNanos);
      return;
    }
    if (Pdu.isKnownVersion(Pdu.version(datagram, at))) {
      long recordedUtcNanos = reader.startEpochNanos().orElse(0) + positionNanos;
      stamper.moveOrderTime(datagram, at, length, recordedUtcNanos, validNanos, speed);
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
      long lagNanos = reckoned && speed > 0 ? lagNanos(pdu, 0, clock) : 0;
      if (speed == 0 && Pdu.type(pdu, 0) == Pdu.ENTITY_STATE) {
        EntityStatePdu.setAppearanceBits(pdu, 0, EntityStatePdu.FROZEN);
      }
      scale(pdu, 0, pdu.length);
      stamper.stamp(pdu, 0, clock, inOrder(pdu, 0, realNanos - lagNanos, true));
    }
    pdusMade++;
    outlet.send(pdu, 0, pdu.length, Endpoint.port(made.destination()));
  }

  private void scale(byte[] data, int at, int length) {
    if (speed != 1) {
      rates.scale(data, at, length, speed);
    }
  }

  /** How long ago, in real time, the PDU was valid. */
  private long lagNanos(byte[] data, int at, long clock) {
    long lagNanos =
        (long) (tape.get().clocks.lagNanos(clock, Pdu.timestamp(data, at), positionNanos) / speed);
    return Math.max(-MOST_LAG_NANOS, Math.min(MOST_LAG_NANOS, lagNanos));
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
