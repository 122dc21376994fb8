package dev.reckoner.sim.replay;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import edu.nps.moves.deadreckoning.DeadReckoner;
import edu.nps.moves.dis.EntityStatePdu;
import edu.nps.moves.dis.Orientation;
import edu.nps.moves.dis.Vector3Double;
import edu.nps.moves.dis.Vector3Float;
import edu.nps.moves.disutil.PduFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A plain simulator's view of the entities. Open-DIS decodes and dead-reckons them, and none of
 * Reckoner's code has a part in it. It times them out as the standard says.
 */
public final class OpenDisReceiver {
  private static final int DEACTIVATED = 1 << 23;
  private static final int FROZEN = 1 << 21;
  private static final double SECONDS_PER_STAMP_UNIT = 3600 / 0x1p32;

  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Heard(String id, byte[] pdu, double atS) {}

  private final PduFactory factory = new PduFactory();
  private final List<Heard> states = new ArrayList<>();

  /**
   * A receiver that goes by the stamps of a replay's datagrams, counted from the first one's. A
   * busy machine then makes no difference.
   */
  public static OpenDisReceiver byStamps(List<byte[]> datagrams) {
    OpenDisReceiver receiver = new OpenDisReceiver();
    for (byte[] datagram : datagrams) {
      receiver.accept(datagram, secondsBetweenStamps(datagrams.get(0), datagram));
    }
    return receiver;
  }

  static double secondsBetweenStamps(byte[] earlier, byte[] later) {
    return (ByteBuffer.wrap(later).getInt(4) - ByteBuffer.wrap(earlier).getInt(4))
        * SECONDS_PER_STAMP_UNIT;
  }

  /** Takes a datagram whose states are valid at this time. */
  public void accept(byte[] datagram, double atS) {
    for (int at = 0, length; at + 12 <= datagram.length; at += length) {
      length = Short.toUnsignedInt(ByteBuffer.wrap(datagram).getShort(at + 8));
      if (length == 0) {
        return;
      }
      if (datagram[at + 2] == 1) {
        byte[] pdu = Arrays.copyOfRange(datagram, at, at + length);
        var id = decode(pdu).getEntityID();
        states.add(
            new Heard(id.getSite() + ":" + id.getApplication() + ":" + id.getEntity(), pdu, atS));
      }
    }
  }

  private EntityStatePdu decode(byte[] pdu) {
    return (EntityStatePdu) factory.createPdu(pdu);
  }

  /** The live entities by ID, each reckoned from its last state up to this time. */
  public Map<String, EntityStatePdu> pictureAt(double timeS) {
    Map<String, Heard> last = new HashMap<>();
    states.stream().filter(heard -> heard.atS <= timeS).forEach(heard -> last.put(heard.id, heard));
    Map<String, EntityStatePdu> picture = new HashMap<>();
    for (Heard heard : last.values()) {
      EntityStatePdu state = decode(heard.pdu);
      if ((state.getEntityAppearance() & DEACTIVATED) == 0 && timeS - heard.atS < timeoutS(state)) {
        picture.put(heard.id, reckon(state, timeS - heard.atS));
      }
    }
    return picture;
  }

  private static double timeoutS(EntityStatePdu state) {
    Vector3Float velocity = state.getEntityLinearVelocity();
    boolean stationary =
        state.getDeadReckoningParameters().getDeadReckoningAlgorithm() == 1
            || (velocity.getX() == 0 && velocity.getY() == 0 && velocity.getZ() == 0);
    return state.getProtocolVersion() == 7 && stationary ? 144 : 12;
  }

  private static EntityStatePdu reckon(EntityStatePdu state, double seconds) {
    if ((state.getEntityAppearance() & FROZEN) == 0 && seconds != 0) {
      DeadReckoner.perform_DR(state, seconds);
    }
    return state;
  }

  /**
   * For each state after an entity's first: how far off the reckoning was, in metres and degrees.
   */
  List<double[]> jumps() {
    Map<String, Heard> last = new HashMap<>();
    List<double[]> jumps = new ArrayList<>();
    for (Heard heard : states) {
      Heard before = last.put(heard.id, heard);
      if (before != null) {
        EntityStatePdu reckoned = reckon(decode(before.pdu), heard.atS - before.atS);
        EntityStatePdu next = decode(heard.pdu);
        jumps.add(
            new double[] {
              metresBetween(position(reckoned), position(next)),
              degreesBetween(angles(reckoned), angles(next))
            });
      }
    }
    return jumps;
  }

  /** Checks the picture at this time against one from {@link Inspected#picturesAt}. */
  public void assertAgrees(double timeS, JsonNode inspected, double withinM, double withinDegrees) {
    Map<String, EntityStatePdu> picture = pictureAt(timeS);
    String when = "%.3f s into the replay, at %s s".formatted(timeS, inspected.get("time"));
    List<String> ids = new ArrayList<>();
    inspected.get("entities").forEach(entity -> ids.add(entity.get("id").asText()));
    assertThat(picture.keySet()).as(when).containsExactlyInAnyOrderElementsOf(ids);
    for (JsonNode entity : inspected.get("entities")) {
      EntityStatePdu state = requireNonNull(picture.get(entity.get("id").asText()));
      assertThat(metresBetween(position(state), vector(entity.get("position"))))
          .as("metres off for %s, %s", entity.get("id"), when)
          .isLessThanOrEqualTo(withinM);
      assertThat(degreesBetween(angles(state), vector(entity.get("orientation"))))
          .as("degrees off for %s, %s", entity.get("id"), when)
          .isLessThanOrEqualTo(withinDegrees);
    }
  }

  private static double[] vector(JsonNode array) {
    return new double[] {array.get(0).asDouble(), array.get(1).asDouble(), array.get(2).asDouble()};
  }

  private static double[] position(EntityStatePdu state) {
    Vector3Double at = state.getEntityLocation();
    return new double[] {at.getX(), at.getY(), at.getZ()};
  }

  private static double[] angles(EntityStatePdu state) {
    Orientation turn = state.getEntityOrientation();
    return new double[] {turn.getPsi(), turn.getTheta(), turn.getPhi()};
  }

  private static double metresBetween(double[] a, double[] b) {
    return Math.hypot(Math.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
  }

  private static double degreesBetween(double[] a, double[] b) {
    double[] p = quaternion(a);
    double[] q = quaternion(b);
    double dot = p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3];
    return Math.toDegrees(2 * Math.acos(Math.min(1, Math.abs(dot))));
  }

  private static double[] quaternion(double[] angles) {
    double[] c = Arrays.stream(angles).map(angle -> Math.cos(angle / 2)).toArray();
    double[] s = Arrays.stream(angles).map(angle -> Math.sin(angle / 2)).toArray();
    return new double[] {
      c[0] * c[1] * c[2] + s[0] * s[1] * s[2],
      c[0] * c[1] * s[2] - s[0] * s[1] * c[2],
      c[0] * s[1] * c[2] + s[0] * c[1] * s[2],
      s[0] * c[1] * c[2] - c[0] * s[1] * s[2]
    };
  }
}
