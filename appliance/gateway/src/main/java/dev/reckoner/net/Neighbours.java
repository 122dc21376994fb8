package dev.reckoner.net;

import dev.reckoner.input.Addresses;
import io.netty.channel.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** Finds out what other programs on this machine hold of a UDP port. */
final class Neighbours {
  /** Nobody listens here by name, so only a socket on every address stands in its way. */
  private static final InetAddress SPARE = Addresses.parse("127.255.255.254:0").getAddress();

  private Neighbours() {}

  /** Whether a socket gets this port's unicast on every address of the device, or of any. */
  static boolean holdEveryAddress(int port, @Nullable String device, BoxLoop loop) {
    return hold(
        Transport.NATIVE ? new InetSocketAddress(SPARE, port) : new InetSocketAddress(port),
        device,
        loop);
  }

  /** Whether a socket has asked for this very address, or for all of this device alone. */
  static boolean holdByName(InetSocketAddress address, @Nullable String device, BoxLoop loop) {
    return hold(address, address.getAddress().isLoopbackAddress() ? Link.LOOPBACK : device, loop)
        && !hold(new InetSocketAddress(SPARE, address.getPort()), Link.LOOPBACK, loop);
  }

  /** Tries to bind the address without sharing it. Box thread only. */
  private static boolean hold(InetSocketAddress address, @Nullable String device, BoxLoop loop) {
    try {
      if (Transport.NATIVE) {
        tryNatively(address, device, loop);
      } else {
        // Under Netty, such a socket would keep its port until the loop's next turn.
        new DatagramSocket(address).close();
      }
      return false;
    } catch (IOException e) {
      return Transport.isInUse(e);
    }
  }

  private static void tryNatively(InetSocketAddress address, @Nullable String device, BoxLoop loop)
      throws IOException {
    Channel trial = Transport.newUdp();
    try {
      Transport.check(loop.events().register(trial));
      Transport.bindToDevice(trial, device);
      Transport.check(trial.bind(address));
    } finally {
      Transport.close(trial);
    }
  }

  /** How many sockets Linux has on every address of this port, the box's own among them. */
  static long countOnEveryAddress(int port) {
    // The second column is the local address and port, in hexadecimal.
    Pattern wanted = Pattern.compile(" *\\d+: 0+(FFFF0{8})?:%04X .*".formatted(port));
    long count = 0;
    for (String table : List.of("/proc/self/net/udp", "/proc/self/net/udp6")) {
      try (Stream<String> lines = Files.lines(Path.of(table))) {
        count += lines.filter(wanted.asMatchPredicate()).count();
      } catch (IOException | UncheckedIOException e) {
        Logger.trace(e, "a kernel with no IPv6 has no such table");
      }
    }
    return count;
  }
}
