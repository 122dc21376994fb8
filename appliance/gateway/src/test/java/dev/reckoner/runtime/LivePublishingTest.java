package dev.reckoner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Config;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.publish.Own;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each way in which a connection ends deactivates its entity, over real sockets on loopback. */
class LivePublishingTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  /** Under the silence after which the entity would be deactivated anyway. */
  private static final int PATIENCE_MILLIS = 8000;

  private DatagramSocket lan;
  private Gateway gateway;
  private Socket host;

  @BeforeEach
  void publishOneEntity() throws IOException {
    lan = new DatagramSocket(0, LOOPBACK);
    lan.setSoTimeout(PATIENCE_MILLIS);
    gateway =
        Gateway.start(
            Config.parse(
                """
                lan.listen = '127.0.0.1:0'
                lan.send_to = '127.0.0.1:%d'
                frames.listen = '127.0.0.1:0'
                """
                    .formatted(lan.getLocalPort())));
    host = new Socket(LOOPBACK, gateway.address("frames").getPort());
    host.setSoTimeout(PATIENCE_MILLIS);
    host.getOutputStream().write(Own.description(1).thresholds(0, 0, 60).bytes());
    host.getOutputStream().write(Own.pose(1, 0, Own.X0, 0, 0).bytes());
    assertThat(nextAppearance()).isZero();
  }

  @AfterEach
  void closeAll() throws IOException {
    host.close();
    gateway.close();
    lan.close();
  }

  private int nextAppearance() throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
    lan.receive(packet);
    return EntityStatePdu.appearance(packet.getData(), 0);
  }

  @Test
  void theHostLeaves() throws IOException {
    host.close();
    assertThat(nextAppearance()).isEqualTo(EntityStatePdu.DEACTIVATED);
  }

  @Test
  void theHostIsDroppedForABadValue() throws IOException {
    host.getOutputStream().write(Own.pose(1, 1, Double.NaN, 0, 0).bytes());
    assertThat(nextAppearance()).isEqualTo(EntityStatePdu.DEACTIVATED);
    assertThat(gateway.figures().join()).containsEntry("frame_hosts_dropped", 1L);
  }

  @Test
  void theBoxStops() throws IOException {
    gateway.close();
    assertThat(nextAppearance()).isEqualTo(EntityStatePdu.DEACTIVATED);
  }
}
