package dev.reckoner.frame;

import static dev.reckoner.frame.FrameFormat.DESCRIPTION_ALTERNATIVE_TYPE;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_APPEARANCE;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_CAPABILITIES;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_FORCE;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_HELD;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_MARKING;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_PART_COUNT;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_TYPE;
import static dev.reckoner.frame.FrameFormat.PART_NUMBER;
import static dev.reckoner.frame.FrameFormat.PART_RECORD;
import static dev.reckoner.frame.FrameFormat.PART_TYPE;
import static dev.reckoner.frame.FrameFormat.PART_VALUE;
import static dev.reckoner.frame.FrameFormat.POSE_ORIENTATION;
import static dev.reckoner.frame.FrameFormat.POSE_POSITION;
import static dev.reckoner.frame.FrameFormat.POSE_VELOCITY;
import static dev.reckoner.frame.FrameFormat.RECORD_EXERCISE;
import static dev.reckoner.frame.FrameFormat.RECORD_ID;
import static dev.reckoner.frame.FrameFormat.unpackType;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entity as a frame host knows it. Later frames change it in place. */
public final class HostEntity {
  /** A variable record. Type and value are 0 unless it is an articulated part. */
  public static final class Part {
    /** The record as its sender wrote it, big-endian. */
    public final byte[] record = new byte[VariableRecord.BYTES];

    public int type;
    public float value;

    // How a compact frame has it move. The rate is 0 if it stands still.
    float start;
    float rate;
    boolean isFraction;
    long sinceNanos;
    boolean listed;

    public boolean isArticulated() {
      return VariableRecord.isArticulated(record, 0);
    }
  }

  /** Types of articulated part, whose values are in radians. */
  public static final int TURRET_AZIMUTH = 4107, GUN_ELEVATION = 4429;

  /** Position, in the frame's {@link Coordinates}. */
  public double x, y, z;

  public float vx, vy, vz;

  /** Radians: DIS Euler angles in ECEF, otherwise heading, pitch and roll. */
  public float psi, theta, phi;

  /** With rates: the angular velocity about its own axes, rad/s. */
  public float p, q, r;

  /** With rates: the acceleration, in the axes of the velocity. */
  public float ax, ay, az;

  /** With rates: how long ago its last report was valid, in seconds. */
  public float ageS;

  /** As in {@link EntityKey}. */
  public long key;

  /** As in {@link EntityType}. */
  public long type, alternativeType;

  public int force, appearance, capabilities;

  /** Whether a Stop/Freeze holds it. */
  public boolean held;

  public List<Part> parts = List.of();

  private final byte[] marking = new byte[Marking.BYTES];

  /** What frames call it. */
  int index;

  /** Whether the host has been told of it, or only skipped frames have. */
  boolean shown;

  /** Whether it is among the picture's described entities. */
  boolean listed;

  private float @Nullable [] rates;
  private long ratesSinceNanos;

  /** The marking in printable ASCII. */
  public String marking() {
    return Marking.text(marking, 0);
  }

  public Damage damage() {
    return Damage.of(appearance);
  }

  /** The main turret's angle from the hull, in radians. */
  public OptionalDouble turretAzimuth() {
    return part(TURRET_AZIMUTH);
  }

  /** The main gun's angle from its turret, in radians. */
  public OptionalDouble gunElevation() {
    return part(GUN_ELEVATION);
  }

  /** The value of its first articulated part of this class + metric. */
  public OptionalDouble part(int type) {
    for (Part part : parts) {
      if (part.type == type && part.isArticulated()) {
        return OptionalDouble.of(part.value);
      }
    }
    return OptionalDouble.empty();
  }

  static long readKey(ByteBuffer in, int at) {
    return FrameFormat.key(in, at + RECORD_ID, in.get(at + RECORD_EXERCISE) & 0xFF);
  }

  void readDescription(ByteBuffer in, int at) {
    key = readKey(in, at);
    force = in.get(at + DESCRIPTION_FORCE) & 0xFF;
    appearance = in.getInt(at + DESCRIPTION_APPEARANCE);
    type = unpackType(in.getLong(at + DESCRIPTION_TYPE));
    alternativeType = unpackType(in.getLong(at + DESCRIPTION_ALTERNATIVE_TYPE));
    capabilities = in.getInt(at + DESCRIPTION_CAPABILITIES);
    in.get(at + DESCRIPTION_MARKING, marking);
    held = in.get(at + DESCRIPTION_HELD) != 0;
    int partCount = in.get(at + DESCRIPTION_PART_COUNT) & 0xFF;
    if (partCount != parts.size()) {
      stopParts(partCount);
      parts = Stream.concat(parts.stream(), Stream.generate(Part::new)).limit(partCount).toList();
    }
  }

  void readPose(ByteBuffer in, int at) {
    psi = in.getFloat(at + POSE_ORIENTATION);
    theta = in.getFloat(at + POSE_ORIENTATION + 4);
    phi = in.getFloat(at + POSE_ORIENTATION + 8);
    x = in.getDouble(at + POSE_POSITION);
    y = in.getDouble(at + POSE_POSITION + 8);
    z = in.getDouble(at + POSE_POSITION + 16);
    vx = in.getFloat(at + POSE_VELOCITY);
    vy = in.getFloat(at + POSE_VELOCITY + 4);
    vz = in.getFloat(at + POSE_VELOCITY + 8);
  }

  Part readPart(ByteBuffer in, int at) throws BadFrameException {
    int number = in.get(at + PART_NUMBER) & 0xFF;
    if (number >= parts.size()) {
      throw new BadFrameException("a part that its entity does not have");
    }
    Part part = parts.get(number);
    part.type = in.getInt(at + PART_TYPE);
    part.value = in.getFloat(at + PART_VALUE);
    Bytes.putI64(part.record, 0, Long.reverseBytes(in.getLong(at + PART_RECORD)));
    Bytes.putI64(part.record, 8, Long.reverseBytes(in.getLong(at + PART_RECORD + 8)));
    part.rate = 0;
    return part;
  }

  /** Stops the parts from this number on, which the entity is losing. */
  void stopParts(int first) {
    for (int i = first; i < parts.size(); i++) {
      parts.get(i).rate = 0;
    }
  }

  void readRates(ByteBuffer in, int at, long timeNanos) {
    if (rates == null) {
      rates = new float[FrameFormat.RATES_BYTES / Float.BYTES];
    }
    for (int i = 1; i < rates.length; i++) {
      rates[i] = in.getFloat(at + i * Float.BYTES);
    }
    ratesSinceNanos = timeNanos;
  }

  /** Brings its rates to this time. */
  void advance(long timeNanos) {
    if (rates != null) {
      float t = (float) Nanos.toSeconds(timeNanos - ratesSinceNanos);
      int turn = FrameFormat.RATES_ANGULAR_VELOCITY / Float.BYTES;
      int push = FrameFormat.RATES_ACCELERATION / Float.BYTES;
      ageS = rates[FrameFormat.RATES_AGE / Float.BYTES] + t;
      p = rates[turn];
      q = rates[turn + 1];
      r = rates[turn + 2];
      ax = rates[push] + t * (rates[push + 3] + t * rates[push + 6]);
      ay = rates[push + 1] + t * (rates[push + 4] + t * rates[push + 7]);
      az = rates[push + 2] + t * (rates[push + 5] + t * rates[push + 8]);
    }
  }
}
