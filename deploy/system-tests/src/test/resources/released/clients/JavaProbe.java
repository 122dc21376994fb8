import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Scanner;

/** A host written for the released Java client. It takes the same commands as probe.py. */
public final class JavaProbe {
  private static final HexFormat HEX = HexFormat.of();

  public static void main(String[] arguments) throws IOException {
    Scanner in = new Scanner(System.in);
    in.next("connect");
    try (FrameClient box = FrameClient.connect(new InetSocketAddress("127.0.0.1", in.nextInt()))) {
      for (System.out.println("."); in.hasNext(); System.out.println(".")) {
        switch (in.next()) {
          case "request" -> System.out.println(box.request(Duration.ofNanos(in.nextLong() * 1000)));
          case "send" -> box.send(HEX.parseHex(in.next()));
          default -> {
            in.next();
            print(box.poll(0) ? box.picture() : box.next());
          }
        }
      }
    }
  }

  private static void print(Picture picture) {
    System.out.printf(
        "frame %s %s %s %s %s %s%n",
        picture.requestNumber(),
        picture.timeNanos(),
        picture.size(),
        picture.sequence(),
        picture.utcNanos(),
        picture.coordinates());
    for (Picture.Removed gone : picture.removed()) {
      System.out.println("removed " + name(gone.key()) + " " + gone.reason().code());
    }
    picture.pdus().forEach(pdu -> System.out.println("pdu " + HEX.formatHex(pdu)));
    if (!picture.entities().isEmpty()) {
      picture.forEach(JavaProbe::print);
    }
  }

  private static void print(HostEntity e) {
    System.out.printf(
        "entity %s %s %s %s %s %s %s %s",
        name(e.key),
        e.marking(),
        e.force,
        e.appearance,
        e.capabilities,
        e.held ? 1 : 0,
        EntityType.format(e.type),
        EntityType.format(e.alternativeType));
    printBits(e.x, e.y, e.z, e.vx, e.vy, e.vz, e.psi, e.theta, e.phi);
    for (HostEntity.Part part : e.parts) {
      System.out.print(" " + part.type + ":" + HEX.formatHex(part.record));
      printBits(part.isArticulated() ? part.value : 0);
    }
    System.out.println();
  }

  private static String name(long key) {
    return EntityKey.exercise(key) + " " + EntityKey.format(key);
  }

  private static void printBits(double... values) {
    for (double value : values) {
      System.out.print(" " + HEX.toHexDigits(Double.doubleToRawLongBits(value)));
    }
  }
}
