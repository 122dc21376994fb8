package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.sim.box.BoxProcess;
import edu.nps.moves.dis.DetonationPdu;
import edu.nps.moves.dis.FirePdu;
import edu.nps.moves.dis.Vector3Double;
import edu.nps.moves.disutil.PduFactory;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Arrays;

/** What a host publishes through a real box, as Open-DIS reads it and as another host does. */
final class OwnEntitiesTest {
  private static final double[] PLACE = {36.5, -117.25, 1200};

  private static <T> T hear(DatagramSocket lan, Class<T> kind) throws IOException {
    while (true) {
      DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
      lan.receive(packet);
      Object pdu = new PduFactory().createPdu(packet.getData());
      if (kind.isInstance(pdu)) {
        return kind.cast(pdu);
      }
    }
  }

  private static void assertAtThePlace(Vector3Double at) {
    assertThat(new double[] {at.getX(), at.getY(), at.getZ()})
        .containsExactly(ContactTest.ecefOf(PLACE), within(1e-3));
  }

  private static String nextShot(Probe probe) throws IOException {
    probe.frameWith("pdu");
    return Probe.after("shot", probe.ask("news", "-")).get(0);
  }

  @EachClient
  void anEntityAndItsShotsReachTheLanAndOtherHosts(Probe.Language language) throws Exception {
    String place = " 36.5,-117.25,1200 ";
    String shot = "1:2:3 4:5:6" + place + "type=2:2:225:2:13:0:0";
    try (Probe probe = new Probe(language);
        Probe other = new Probe(language);
        DatagramSocket lan = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + "frames.coordinates = 'geodetic'\nlan.send_to = '127.0.0.1:"
                    + lan.getLocalPort()
                    + "'")) {
      lan.setSoTimeout(30_000);
      other.tell("connect", box.address("frames").getPort() + " rates name=other");
      probe.tell("connect", box.address("frames").getPort());
      other.next();

      probe.tell(
          "publish",
          "1:2:3"
              + place
              + "type=1:1:225:1:1:0:0 marking=OWN force=1 appearance=16 dis_version=6"
              + " angular_velocity=0,0,0.25 parts=4107:0.5,4429:0.125");
      edu.nps.moves.dis.EntityStatePdu state = hear(lan, edu.nps.moves.dis.EntityStatePdu.class);
      assertAtThePlace(state.getEntityLocation());
      assertThat(state.getMarking().getCharacters()).startsWith('O', 'W', 'N', 0);
      assertThat(state.getEntityType().getCountry()).isEqualTo(225);
      other.frameWith("entity 1 1:2:3 OWN 1 16 ");
      assertThat(other.line("named", "1 1:2:3"))
          .isEqualTo("named moderate" + Probe.bits(0.5, 0.125));
      assertThat(Probe.reals(other.line("rates", "1 1:2:3"))[3]).isCloseTo(0.25, within(1e-6));

      assertThat(probe.line("fire", shot)).isEqualTo("1");
      FirePdu fire = hear(lan, FirePdu.class);
      assertAtThePlace(fire.getLocationInWorldCoordinates());
      assertThat(fire.getTargetEntityID().getEntity()).isEqualTo(6);
      assertThat(fire.getBurstDescriptor().getQuantity()).isOne();
      String seen = nextShot(other);
      assertThat(seen).startsWith("2 1 1:2:3 4:5:6 0:0:0 1 0 2:2:225:2:13:0:0 0 0 1 0 ");
      assertThat(Arrays.copyOf(Probe.reals(seen), 3)).containsExactly(PLACE, within(1e-3));

      probe.tell("detonate", shot + " event=1 result=3");
      DetonationPdu detonation = hear(lan, DetonationPdu.class);
      assertThat(detonation.getEventID()).isEqualTo(fire.getEventID());
      assertThat(nextShot(other)).startsWith("3 1 1:2:3 4:5:6 0:0:0 1 3 ");

      probe.tell("end", "1:2:3");
      while ((state.getEntityAppearance() & 1 << 23) == 0) {
        state = hear(lan, edu.nps.moves.dis.EntityStatePdu.class);
      }
      assertThat(probe.frameWith("frame " + probe.line("request", 0) + " ")).hasSize(1);
    }
  }
}
