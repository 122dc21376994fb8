package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Pdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A socket that sends datagrams to hosts, broadcast addresses or groups, and counts them. */
public final class UdpSender implements AutoCloseable {
  /**
   * How datagrams leave.
   *
   * @param via the interface for broadcast and multicast, or null for the system's route
   * @param multicastTtl one more than the number of routers that multicast may cross
   */
  public record Egress(@Nullable NetworkInterface via, int multicastTtl) {
    public static final Egress DEFAULT = new Egress(null, 32);
  }

  private final DatagramChannel channel;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(Pdu.MAX_DATAGRAM_BYTES);
  private long datagrams;
  private long bytes;

  public UdpSender(Egress egress) {
    DatagramChannel opened = null;
    try {
      opened = DatagramChannel.open(StandardProtocolFamily.INET);
      configure(opened, egress);
      channel = opened;
    } catch (IOException e) {
      IOUtils.closeQuietly(opened);
      throw new BadInputException("cannot open a socket to send from: " + e.getMessage(), e);
    }
  }

  private static void configure(DatagramChannel channel, Egress egress) throws IOException {
    // This only permits a broadcast; the destination alone decides whether it is one.
    channel.setOption(StandardSocketOptions.SO_BROADCAST, true);
    channel.setOption(StandardSocketOptions.IP_MULTICAST_TTL, egress.multicastTtl());
    NetworkInterface via = egress.via();
    if (via == null) {
      return;
    }
    var address =
        via.inetAddresses()
            .filter(Inet4Address.class::isInstance)
            .findFirst()
            .orElseThrow(
                () -> new IOException("interface " + via.getName() + " has no IPv4 address"));
    channel.setOption(StandardSocketOptions.IP_MULTICAST_IF, via);
    channel.bind(new InetSocketAddress(address, 0));
  }

  /** Sends nothing once the thread has been interrupted, which closes the socket. */
  public void send(byte[] data, int at, int length, InetSocketAddress destination) {
    try {
      // An unconnected socket never hears that the far port is closed, so none is lost to that.
      bytes += channel.send(buffer.clear().put(data, at, length).flip(), destination);
      datagrams++;
    } catch (ClosedChannelException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      throw new BadInputException(
          "cannot send to " + Addresses.format(destination) + ": " + e.getMessage(), e);
    }
  }

  public long datagrams() {
    return datagrams;
  }

  public long bytes() {
    return bytes;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(channel);
  }
}
