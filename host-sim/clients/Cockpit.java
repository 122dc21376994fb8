import dev.reckoner.client.*;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.frame.*;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.*;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Flies an ownship in a circle, lists the nearest contacts, and says who fires at it. */
public final class Cockpit {
  private static final double RADIUS_M = 2000, SPEED_M_PER_S = 100, HEIGHT_M = 1000;
  private static final double M_PER_DEGREE_NORTH = 110_976, M_PER_DEGREE_EAST = 90_178; // At 36 N.
  private static final OwnEntity OWNSHIP =
      new OwnEntity("1:99:1").type("1:2:225:1:3:0:0").marking("OWNSHIP").force(1);

  public static void main(String[] arguments) {
    if (!String.join(" ", arguments).matches("\\S+ \\d{1,5}( \\d{1,18})?")) {
      System.err.println("usage: Cockpit HOST PORT [FRAMES]");
      System.exit(2);
    }
    long frames = arguments.length > 2 ? Long.parseLong(arguments[2]) : Long.MAX_VALUE;
    int port = Integer.parseInt(arguments[1]);
    try (FrameClient box = FrameClient.connect(new InetSocketAddress(arguments[0], port))) {
      for (long frame = 0, listAtNanos = 0; frame < frames; frame++) {
        Picture picture = box.next();
        Viewpoint view = fly(picture.coordinates(), Nanos.toSeconds(picture.timeNanos()));
        box.publish(OWNSHIP, picture.timeNanos());
        for (Shot shot : picture.shots()) {
          if (!shot.isDetonation() && EntityKey.id(shot.target()) == OWNSHIP.key()) {
            String who = picture.find(shot.firer()).map(HostEntity::marking).orElse("");
            System.out.println(
                "fired at by " + (who.isEmpty() ? EntityKey.format(shot.firer()) : who));
          }
        }
        if (picture.timeNanos() >= listAtNanos) {
          listAtNanos = picture.timeNanos() + Nanos.SECOND;
          System.out.println(picture.size() + " contacts");
          for (Contact c : view.nearest(picture, 5)) {
            System.out.printf(
                "  %-11s range %7.0f m  bearing %03.0f  closure %5.0f m/s%n",
                c.entity().marking(), c.rangeM(), Math.toDegrees(c.bearingRad()), c.closureMPerS());
          }
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      System.err.println(arguments[0] + ":" + port + ": " + e.getMessage());
      System.exit(1);
    }
  }

  /** Stands in for a flight model: a level right turn round 36 N, 117 W or the local origin. */
  private static Viewpoint fly(Coordinates axes, double timeS) {
    double heading = Math.IEEEremainder(timeS * SPEED_M_PER_S / RADIUS_M, 2 * Math.PI);
    double sin = Math.sin(heading), cos = Math.cos(heading);
    Vector at = new Vector().set(-RADIUS_M * cos, RADIUS_M * sin, HEIGHT_M);
    Vector velocity = new Vector().set(SPEED_M_PER_S * sin, SPEED_M_PER_S * cos, 0);
    OWNSHIP.orientation(heading, 0, 0);
    if (axes != Coordinates.LOCAL) {
      at.set(36 + at.y / M_PER_DEGREE_NORTH, -117 + at.x / M_PER_DEGREE_EAST, HEIGHT_M);
    }
    if (axes == Coordinates.ECEF) {
      LocalFrame here = new LocalFrame().setGeodetic(at.x, at.y, at.z);
      Quaternion body = here.levelAttitude(new Quaternion());
      body.setProduct(body, new Quaternion().setEuler(heading, 0, 0));
      at = here.origin;
      body.rotate(velocity.set(SPEED_M_PER_S, 0, 0));
      OWNSHIP.orientation(
          Math.atan2(velocity.y, velocity.x),
          -Math.asin(velocity.z / SPEED_M_PER_S),
          Math.atan2(
              body.rotate(new Vector().set(0, 1, 0)).z, body.rotate(new Vector().set(0, 0, 1)).z));
    }
    OWNSHIP.position(at.x, at.y, at.z).velocity(velocity.x, velocity.y, velocity.z);
    return new Viewpoint(axes, at.x, at.y, at.z, velocity.x, velocity.y, velocity.z);
  }
}
