package dev.reckoner.system.endurance;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.faults.Wire;
import java.util.function.LongFunction;

/** Numbered datagrams at an even rate. */
final class Paced implements DatagramStream {
  private final long count;
  private final int perSecond;
  private final LongFunction<byte[]> make;
  private long number = -1;
  private byte[] data = new byte[0];

  Paced(long count, int perSecond, LongFunction<byte[]> make) {
    this.count = count;
    this.perSecond = perSecond;
    this.make = make;
  }

  /** An entity that passes the equator's zero northward at 100 m/s. */
  static byte[] state(long key) {
    Kinematics motion = new Kinematics();
    motion.algorithm = Algorithm.FPW.number();
    motion.x = LocalFrame.SEMI_MAJOR_M;
    motion.vz = 100;
    return Wire.state(7, key, motion, EntityKey.number(key) % 8 == 0);
  }

  @Override
  public boolean next() {
    data = make.apply(++number);
    return number < count;
  }

  @Override
  public long timeNanos() {
    return number * Nanos.SECOND / perSecond;
  }

  @Override
  public byte[] data() {
    return data;
  }

  @Override
  public int offset() {
    return 0;
  }

  @Override
  public int length() {
    return data.length;
  }

  @Override
  public long source() {
    return Endpoint.UNKNOWN;
  }
}
