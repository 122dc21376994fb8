package dev.reckoner.runtime;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * An even stream of Entity State PDUs that costs little to make, so that one machine can send it
 * and receive it. Entities of 100 senders report in shuffled order, from a patch 200 km wide.
 */
public final class Load implements DatagramStream {
  private static final Place CENTRE = new Place(36, -117, 0);

  private static final int SENDERS = 100;
  private static final long SOURCE = Endpoint.of(0x7F00_0001, 3000);

  private final byte[] pdus;
  private final int[] order;
  private final double nanosPerPdu;
  private final long endNanos;
  private long sent = -1;
  private int offset;

  public Load(int entities, int pdusPerSecond, double seconds, int... algorithms) {
    SplittableRandom random = new SplittableRandom(entities);
    pdus = new byte[entities * EntityStatePdu.BYTES];
    for (int i = 0; i < entities; i++) {
      System.arraycopy(
          entity(i, algorithms[random.nextInt(algorithms.length)], random),
          0,
          pdus,
          i * EntityStatePdu.BYTES,
          EntityStatePdu.BYTES);
    }
    List<Integer> shuffled = new ArrayList<>(IntStream.range(0, entities).boxed().toList());
    Collections.shuffle(shuffled, new Random(entities));
    order = shuffled.stream().mapToInt(Integer::intValue).toArray();
    nanosPerPdu = (double) Nanos.SECOND / pdusPerSecond;
    endNanos = Nanos.ofSeconds(seconds);
  }

  private static byte[] entity(int index, int algorithm, SplittableRandom random) {
    byte[] pdu =
        EntityStatePdu.create(6, EntityKey.of(1, 1, 1 + index % SENDERS, 1 + index / SENDERS), 0);
    pdu[EntityStatePdu.FORCE] = (byte) (1 + random.nextInt(3));
    Bytes.putI64(
        pdu, EntityStatePdu.TYPE, EntityType.of(1, 1 + random.nextInt(3), 225, 1, 1, 0, 0));
    Marking.put(pdu, EntityStatePdu.MARKING, "E" + index);
    Vector at =
        new LocalFrame()
            .setGeodetic(
                CENTRE.latitudeDegrees() + random.nextDouble(-0.9, 0.9),
                CENTRE.longitudeDegrees() + random.nextDouble(-1.1, 1.1),
                random.nextDouble(10_000))
            .origin;
    EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, at.x, at.y, at.z);
    pdu[EntityStatePdu.ALGORITHM] = (byte) algorithm;
    putRandom(pdu, EntityStatePdu.VELOCITY, 150, random);
    putRandom(pdu, EntityStatePdu.ORIENTATION, 1.5f, random);
    putRandom(pdu, EntityStatePdu.ACCELERATION, 10, random);
    putRandom(pdu, EntityStatePdu.ANGULAR_VELOCITY, 0.3f, random);
    return pdu;
  }

  private static void putRandom(byte[] pdu, int at, float most, SplittableRandom random) {
    EntityStatePdu.putVector(
        pdu,
        at,
        random.nextFloat(-most, most),
        random.nextFloat(-most, most),
        random.nextFloat(-most, most));
  }

  /** How many PDUs have been stepped to. */
  public long count() {
    return sent + 1;
  }

  @Override
  public boolean next() {
    sent++;
    // The first round is in another order, so that a receiver's table is not laid out as it is
    // used.
    offset =
        EntityStatePdu.BYTES
            * (sent < order.length ? (int) sent : order[(int) (sent % order.length)]);
    int stamp = Timestamp.of(timeNanos(), false);
    double elapsedS = Nanos.toSeconds(Timestamp.nanosBetween(Pdu.timestamp(pdus, offset), stamp));
    for (int axis = 0; axis < 3; axis++) {
      int at = offset + EntityStatePdu.LOCATION + axis * Double.BYTES;
      Bytes.putF64(
          pdus,
          at,
          Bytes.f64(pdus, at)
              + elapsedS * Bytes.f32(pdus, offset + EntityStatePdu.VELOCITY + axis * Float.BYTES));
    }
    Pdu.putTimestamp(pdus, offset, stamp);
    return timeNanos() < endNanos;
  }

  @Override
  public long timeNanos() {
    return (long) (sent * nanosPerPdu);
  }

  @Override
  public byte[] data() {
    return pdus;
  }

  @Override
  public int offset() {
    return offset;
  }

  @Override
  public int length() {
    return EntityStatePdu.BYTES;
  }

  @Override
  public long source() {
    return SOURCE;
  }
}
