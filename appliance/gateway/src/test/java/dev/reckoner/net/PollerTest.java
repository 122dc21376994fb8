package dev.reckoner.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import dev.reckoner.transport.EventLoops;
import io.netty.channel.Channel;
import io.netty.channel.ManualIoEventLoop;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A datagram that has waited in the socket must reach the box as it would have at once. */
class PollerTest implements DatagramHandler {
  @SuppressWarnings("ArrayRecordComponent")
  private record Got(byte[] bytes, long source, long nanos) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Sent(byte[] bytes, long fromNanos, long untilNanos) {}

  private final List<Got> got = new ArrayList<>();

  @Override
  public boolean acceptsLast(DatagramBatch batch, long nowNanos) {
    return true;
  }

  @Override
  public void receive(DatagramBatch batch, long nowNanos) {
    for (int i = 0; i < batch.size(); i++) {
      got.add(
          new Got(
              Arrays.copyOfRange(batch.data(), batch.offset(i), batch.offset(i + 1)),
              batch.source(i),
              nowNanos));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void datagramsKeepTheirBytesSourceAndTimeOfArrival(boolean rescued) throws Exception {
    Needs.that(Transport.NATIVE, "Linux, which gives the times of arrival");
    assertThat(SocketQueue.AVAILABLE).isTrue();
    // The loop is never started, so this thread stands in for the box's.
    BoxLoop loop = new BoxLoop(nanos -> Nanos.NEVER);
    ManualIoEventLoop events = EventLoops.newLoop(Thread.currentThread());
    Channel channel = Transport.newUdp();
    Rescuer rescuer = new Rescuer(loop);
    if (rescued) {
      rescuer.start();
    }
    try (DatagramSocket sender = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      Transport.check(events.register(channel));
      Transport.check(channel.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
      Poller poller =
          new Poller(
              new SocketQueue(4),
              rescuer,
              SocketQueue.prepare(channel),
              loop,
              this,
              new DatagramBatch());
      poller.setBufferBytes(8 << 20);
      // The kernel starts stamping a moment after it is asked to.
      Thread.sleep(300);
      poller.start(loop.nowNanos());

      List<Sent> sent = new ArrayList<>();
      for (int length : new int[] {144, 0, Pdu.MAX_DATAGRAM_BYTES, 12, 1500, 144}) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        long fromNanos = loop.nowNanos();
        sender.send(new java.net.DatagramPacket(bytes, length, channel.localAddress()));
        sent.add(new Sent(bytes, fromNanos, loop.nowNanos()));
        Thread.sleep(60);
      }

      assertThat(poller.poll(true)).isTrue();
      assertThat(got).hasSameSizeAs(sent);
      long slackNanos = 25 * Nanos.MILLISECOND;
      for (int i = 0; i < sent.size(); i++) {
        assertThat(got.get(i).bytes).isEqualTo(sent.get(i).bytes);
        assertThat(got.get(i).source).isEqualTo(Endpoint.of(0x7F00_0001, sender.getLocalPort()));
        assertThat(got.get(i).nanos)
            .isBetween(sent.get(i).fromNanos - slackNanos, sent.get(i).untilNanos + slackNanos);
      }
      Thread.sleep(20);
      assertThat(poller.poll(true)).as("whether it goes on after an empty pause").isFalse();
    } finally {
      rescuer.stop();
      EventLoops.close(events);
    }
  }
}
