package dev.reckoner.sim.bench;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.runtime.Load;
import java.util.Arrays;

/**
 * The benchmarks' traffic: an even {@link Load}, with what a real exercise adds to it. The land
 * entities, which are a third of all, have a turning turret of three articulated parts, and a Fire
 * or a Detonation follows every 250th state. Making it allocates nothing.
 */
final class BenchLoad implements DatagramStream {
  static final int STATES_PER_EVENT = 250;
  static final double ENDLESS_S = 1e9;
  static final int FIRE_BYTES = 96;
  static final int WARFARE_FAMILY = 2;
  static final int MOST_BYTES = EntityStatePdu.recordOffset(3);

  private static final int DETONATION_BYTES = 104;
  private static final int EVENT_ID = 30;
  private static final int LAND = 1;
  private static final int TURRET_AZIMUTH = 4107;
  private static final int TURRET_AZIMUTH_RATE = 4108;
  private static final int GUN_ELEVATION = 4429;
  private static final float TURRET_RADIANS_PER_S = 0.2f;
  private static final double LEG_S = 30;

  private final Load states;
  private final byte[] pdu = new byte[MOST_BYTES];
  private int statesSinceEvent;
  private int events;

  /** The events come on top of {@code statesPerSecond}. */
  BenchLoad(int entities, int statesPerSecond, double seconds, Algorithms algorithms) {
    states = new Load(entities, statesPerSecond, seconds, algorithms.numbers());
  }

  @Override
  public boolean next() {
    if (statesSinceEvent == STATES_PER_EVENT) {
      statesSinceEvent = 0;
      putEvent();
      return true;
    }
    if (!states.next()) {
      return false;
    }
    statesSinceEvent++;
    System.arraycopy(states.data(), states.offset(), pdu, 0, EntityStatePdu.BYTES);
    double seconds = Nanos.toSeconds(timeNanos());
    if (seconds > LEG_S) {
      shuttle(seconds);
    }
    if (EntityType.domain(EntityStatePdu.type(pdu, 0)) == LAND) {
      putTurret(seconds);
    }
    return true;
  }

  /**
   * Turns the entity back at the end of each leg. Otherwise a faster box would get further in
   * virtual time, and find that the entities had flown out of its hosts' range.
   */
  private void shuttle(double seconds) {
    double intoLapS = seconds % (2 * LEG_S);
    boolean outward = intoLapS < LEG_S;
    double fromStartS = outward ? intoLapS : 2 * LEG_S - intoLapS;
    for (int axis = 0; axis < 3; axis++) {
      int location = EntityStatePdu.LOCATION + axis * Double.BYTES;
      int velocity = EntityStatePdu.VELOCITY + axis * Float.BYTES;
      float speed = Bytes.f32(pdu, velocity);
      Bytes.putF64(pdu, location, Bytes.f64(pdu, location) - speed * (seconds - fromStartS));
      Bytes.putF32(pdu, velocity, outward ? speed : -speed);
    }
  }

  private void putTurret(double seconds) {
    float azimuth = (float) (TURRET_RADIANS_PER_S * seconds % (2 * Math.PI) - Math.PI);
    VariableRecord.putArticulated(pdu, EntityStatePdu.recordOffset(0), TURRET_AZIMUTH, azimuth);
    VariableRecord.putArticulated(
        pdu, EntityStatePdu.recordOffset(1), TURRET_AZIMUTH_RATE, TURRET_RADIANS_PER_S);
    VariableRecord.putArticulated(pdu, EntityStatePdu.recordOffset(2), GUN_ELEVATION, 0.1f);
    pdu[EntityStatePdu.RECORD_COUNT] = 3;
    Pdu.putLength(pdu, 0, MOST_BYTES);
  }

  /** The entity that has just reported is the firer, whose ID lies at the same place in both. */
  private void putEvent() {
    long firer = EntityStatePdu.key(pdu, 0);
    int timestamp = Pdu.timestamp(pdu, 0);
    boolean fire = ++events % 2 == 1;
    Arrays.fill(pdu, EntityStatePdu.ID + Pdu.ID_BYTES, DETONATION_BYTES, (byte) 0);
    Pdu.putHeader(
        pdu,
        0,
        Pdu.version(pdu, 0),
        EntityKey.exercise(firer),
        fire ? Pdu.FIRE : Pdu.DETONATION,
        WARFARE_FAMILY,
        fire ? FIRE_BYTES : DETONATION_BYTES);
    Pdu.putTimestamp(pdu, 0, timestamp);
    Pdu.putEntityId(pdu, EVENT_ID, EntityKey.sender(firer) | (events & 0x7FFF));
  }

  @Override
  public long timeNanos() {
    return states.timeNanos();
  }

  @Override
  public byte[] data() {
    return pdu;
  }

  @Override
  public int offset() {
    return 0;
  }

  @Override
  public int length() {
    return Pdu.length(pdu, 0);
  }

  @Override
  public long source() {
    return states.source();
  }
}
