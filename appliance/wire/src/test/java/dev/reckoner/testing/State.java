package dev.reckoner.testing;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.stream.Stream;

/** Builds an Entity State PDU for a test: DIS 6, exercise 1, algorithm 2, unless told otherwise. */
public final class State {
  /** The x of a new state, which is on the equator. */
  public static final double X0 = 6_378_137;

  private byte[] pdu;

  private State(String id) {
    pdu = EntityStatePdu.create(6, EntityKey.inExercise(1, EntityKey.parseId(id)), 0);
    force(1).type(1, 2).algorithm(2).at(0);
  }

  public static State of(String id) {
    return new State(id);
  }

  public static State of(int number) {
    return of("1:1:" + number);
  }

  /** Any other PDU, whose body is the given entity IDs and then zeros. */
  public static byte[] other(int type, int length, String... ids) {
    byte[] other = new byte[length];
    Pdu.putHeader(other, 0, 7, 1, type, 0, length);
    for (int i = 0; i < ids.length; i++) {
      Pdu.putEntityId(other, EntityStatePdu.ID + i * Pdu.ID_BYTES, EntityKey.parseId(ids[i]));
    }
    return other;
  }

  /** The PDU, told apart from its like by its timestamp. */
  public static byte[] numbered(byte[] pdu, int number) {
    Pdu.putTimestamp(pdu, 0, number);
    return pdu;
  }

  public static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Stream.of(parts).forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  public State put(int at, int value) {
    pdu[at] = (byte) value;
    return this;
  }

  public State version(int version) {
    return put(0, version);
  }

  public State exercise(int exercise) {
    return put(1, exercise);
  }

  public State force(int force) {
    return put(EntityStatePdu.FORCE, force);
  }

  public State algorithm(int algorithm) {
    return put(EntityStatePdu.ALGORITHM, algorithm);
  }

  public State type(int kind, int domain) {
    return put(EntityStatePdu.TYPE, kind).put(EntityStatePdu.TYPE + 1, domain);
  }

  /** This far east of the origin. */
  public State at(double y) {
    return at(X0, y, 0);
  }

  public State at(double x, double y, double z) {
    EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, x, y, z);
    return this;
  }

  /** Eastward. */
  public State speed(double vy) {
    return vector(EntityStatePdu.VELOCITY, 0, vy, 0);
  }

  public State vector(int at, double x, double y, double z) {
    EntityStatePdu.putVector(pdu, at, (float) x, (float) y, (float) z);
    return this;
  }

  public State stamp(int stamp) {
    Pdu.putTimestamp(pdu, 0, stamp);
    return this;
  }

  public State stampS(double seconds) {
    return stamp(Timestamp.of(Nanos.ofSeconds(seconds), false));
  }

  public State appearance(int bits) {
    EntityStatePdu.setAppearanceBits(pdu, 0, bits);
    return this;
  }

  public State deactivated() {
    return appearance(EntityStatePdu.DEACTIVATED);
  }

  public State marking(String text) {
    Marking.put(pdu, EntityStatePdu.MARKING, text);
    return this;
  }

  public State coupled() {
    Pdu.putCoupled(version(7).pdu, 0, true);
    return this;
  }

  public State part(int type, double value) {
    byte[] record = new byte[VariableRecord.BYTES];
    VariableRecord.putArticulated(record, 0, type, (float) value);
    return record(record);
  }

  public State record(byte[] record) {
    pdu = join(pdu, record);
    pdu[EntityStatePdu.RECORD_COUNT]++;
    Pdu.putLength(pdu, 0, pdu.length);
    return this;
  }

  public byte[] bytes() {
    return pdu.clone();
  }

  /** The same as an Entity State Update. */
  public byte[] asUpdate() {
    byte[] update =
        join(
            Arrays.copyOf(pdu, 20),
            Arrays.copyOfRange(pdu, 36, 88),
            Arrays.copyOfRange(pdu, 144, pdu.length));
    update[2] = Pdu.ENTITY_STATE_UPDATE;
    Pdu.putLength(update, 0, update.length);
    return update;
  }
}
