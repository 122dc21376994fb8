package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.world.Entity;
import java.util.function.Supplier;

/** Sends recorded and made PDUs, with their rates and times set for the replay's speed. */
final class Retimer {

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
  private long lateStatesLeftOut;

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
    Scene scene = tape.get().scene;
    CaptureReader reader = tape.get().reader;
    byte[] data = reader.data();
    System.arraycopy(data, reader.offset(), datagram, 0, reader.length());
    scene.begin(reader);
    // The offset in the reader's bytes, less that in the copy, which grows as PDUs are cut out.
    int shift = reader.offset();
    int end = reader.offset() + reader.length();
    for (cursor.reset(data, reader.offset(), reader.length()); cursor.next(); ) {
      int at = cursor.at();
      int length = cursor.length();
      if (cursor.defect() != null) {
        continue;
      }
      boolean leftOut = mutes && speed != 1 && PduClass.of(data, at, length) == PduClass.VOICE;
      if (leftOut) {
        voicePdusLeftOut++;
      } else {
        receivers.beforeRecorded(data, at, length);
        long lateBefore = scene.lateStates();
        if (!scene.acceptPdu(data, at, length)) {
          continue;
        }
        // With a new stamp, it would move its entity back.
        leftOut = scene.lateStates() > lateBefore && !isUnchanged();
        lateStatesLeftOut += leftOut ? 1 : 0;
      }
      if (leftOut) {
        int next = at + length;
        next = next < end && data[next] == 0 ? Math.min(end, padded(next, reader)) : next;
        System.arraycopy(data, next, datagram, at - shift, end - next);
        shift += next - at;
      } else {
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

  private boolean isUnchanged() {
    return verbatim || Double.isInfinite(speed);
  }

  private void retimeRecorded(int at, int length, CaptureReader reader) {
    if (isUnchanged()) {
      stamper.noteUnchanged(datagram, at, length, realNanos);
      return;
    }
    if (Pdu.isEntityState(Pdu.type(datagram, at))) {
      takeOutJitter(at);
    }
    if (Pdu.hasKnownLayout(datagram, at, length)) {
      long recordedUtcNanos = reader.startEpochNanos().orElse(0) + positionNanos;
      stamper.moveOrderTime(datagram, at, length, recordedUtcNanos, realNanos, speed);
    }
    scaleAndStamp(datagram, at, length);
  }

  /**
   * A state that the world finds to have been 40 ms on its way is reckoned 40 ms on. It is then
   * true when it is sent, for a receiver that goes by arrival as for one that goes by stamps.
   */
  private void takeOutJitter(int at) {
    Scene scene = tape.get().scene;
    Entity entity = scene.entity(EntityStatePdu.key(datagram, at));
    if (entity == null || entity.validAtNanos() == positionNanos || entity.isHeld()) {
      return;
    }
    byte[] now = scene.reissue(entity, positionNanos).pdu();
    int from = EntityStatePdu.VELOCITY;
    if (Pdu.type(datagram, at) == Pdu.ENTITY_STATE) {
      System.arraycopy(now, from, datagram, at + from, now.length - from);
    } else {
      int motionBytes = EntityStatePdu.APPEARANCE - from;
      System.arraycopy(now, from, datagram, at + Rates.UPDATE_VELOCITY, motionBytes);
    }
  }

  private void sendMade(Announcement made) {
    if (verbatim) {
      return;
    }
    byte[] pdu = made.pdu().clone();
    if (speed == 0 && Pdu.type(pdu, 0) == Pdu.ENTITY_STATE) {
      EntityStatePdu.setAppearanceBits(pdu, 0, EntityStatePdu.FROZEN);
    }
    if (!isUnchanged()) {
      scaleAndStamp(pdu, 0, pdu.length);
    }
    pdusMade++;
    outlet.send(pdu, 0, pdu.length, Endpoint.port(made.destination()));
  }

  private void scaleAndStamp(byte[] data, int at, int length) {
    if (speed != 1 && Pdu.hasKnownLayout(data, at, length)) {
      rates.scale(data, at, length, speed);
    }
    boolean isState = Pdu.isEntityState(Pdu.type(data, at));
    stamper.stamp(
        data,
        at,
        length,
        isState ? receivers.nextStampNanos(EntityStatePdu.key(data, at)) : realNanos);
  }

  long lateStatesLeftOut() {
    return lateStatesLeftOut;
  }

  long pdusMade() {
    return pdusMade;
  }

  long voicePdusLeftOut() {
    return voicePdusLeftOut;
  }
}
