package dev.reckoner.net;

import static java.util.Objects.requireNonNull;

import dev.reckoner.config.Listen;
import dev.reckoner.input.Addresses;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The network interface that a listener uses, as it is now. A socket is opened anew if it changes.
 *
 * @param device null if the listener is tied to no interface
 * @param addresses the IPv4 addresses that the listener's own datagrams can come from
 */
public record Link(@Nullable String device, int index, List<InetAddress> addresses) {
  static final String LOOPBACK = "lo";

  /** The link of a listener, or null while its interface lacks what the listener needs. */
  public static @Nullable Link find(Listen listen) throws SocketException {
    InetAddress address = listen.address().getAddress();
    if (listen.device() != null) {
      NetworkInterface named = NetworkInterface.getByName(listen.device());
      Link link = named == null ? null : of(named);
      boolean needsAddress =
          !address.isAnyLocalAddress()
              && !address.isMulticastAddress()
              && !address.isLoopbackAddress();
      return link == null
              || link.addresses.isEmpty()
              || (needsAddress && !owns(requireNonNull(named), address))
          ? null
          : link;
    }
    if (address.isLoopbackAddress()) {
      return new Link(
          null,
          0,
          List.of(
              address.equals(Addresses.LOOPBACK_BROADCAST)
                  ? InetAddress.getLoopbackAddress()
                  : address));
    }
    List<NetworkInterface> all = NetworkInterface.networkInterfaces().toList();
    if (address.isAnyLocalAddress() || address.isMulticastAddress()) {
      return new Link(null, 0, all.stream().flatMap(each -> of(each).addresses.stream()).toList());
    }
    return all.stream().filter(each -> owns(each, address)).findFirst().map(Link::of).orElse(null);
  }

  private static Link of(NetworkInterface device) {
    return new Link(
        device.getName(),
        device.getIndex(),
        device.inetAddresses().filter(Inet4Address.class::isInstance).toList());
  }

  private static boolean owns(NetworkInterface device, InetAddress address) {
    return device.getInterfaceAddresses().stream()
        .anyMatch(own -> address.equals(own.getAddress()) || address.equals(own.getBroadcast()));
  }

  /** The addresses to which a broadcast on this link may be sent, the one for any network first. */
  List<InetAddress> broadcasts() throws SocketException {
    Stream<InetAddress> ofNetworks =
        NetworkInterface.networkInterfaces()
            .filter(each -> device == null || each.getName().equals(device))
            .flatMap(each -> each.getInterfaceAddresses().stream())
            .filter(own -> own.getAddress() instanceof Inet4Address)
            .map(
                own ->
                    NetUtil.intToIpAddress(
                        Addresses.bits(own.getAddress())
                            | (int) (0xFFFF_FFFFL >>> own.getNetworkPrefixLength())))
            .map(text -> Addresses.parse(text + ":0").getAddress())
            .filter(address -> !addresses.contains(address));
    return Stream.concat(Stream.of(Addresses.ANY_BROADCAST), ofNetworks).distinct().toList();
  }

  /** Whether Linux has asked its own network for this address, and has had no answer. */
  static boolean isSilentNeighbour(InetAddress address) {
    // The columns are the address, the kind of hardware, and flags that are 0 until it answers.
    try (Stream<String> table = Files.lines(Path.of("/proc/self/net/arp"))) {
      return table.anyMatch(
          line -> line.matches(Pattern.quote(address.getHostAddress()) + " +\\S+ +0x0 .*"));
    } catch (IOException notLinux) {
      return false;
    }
  }

  /** Of the link's addresses, the one that shares the longest prefix with the destination. */
  int addressToward(InetAddress destination) {
    return addresses.stream()
        .map(Addresses::bits)
        .min(
            Comparator.comparingLong(
                own -> Integer.toUnsignedLong(own ^ Addresses.bits(destination))))
        .orElse(0);
  }

  /** Whether the machine has this interface at all, even one that is down and has no address. */
  public static boolean exists(String device) throws IOException {
    Path table = Path.of("/proc/self/net/dev");
    return Files.exists(table)
        ? Files.readAllLines(table).stream().anyMatch(line -> line.strip().startsWith(device + ":"))
        : NetworkInterface.getByName(device) != null;
  }

  /** The interfaces on which to join a multicast group. */
  List<NetworkInterface> multicastInterfaces() throws IOException {
    List<NetworkInterface> chosen = new ArrayList<>();
    int physical = 0;
    for (NetworkInterface each : NetworkInterface.networkInterfaces().toList()) {
      if (device == null
          ? each.isUp() && !of(each).addresses.isEmpty()
          : each.getName().equals(device)) {
        chosen.add(each);
        physical += each.isLoopback() ? 0 : 1;
      }
    }
    if (physical > 1) {
      throw new IOException(
          "this machine has several network interfaces; name one with `interface`");
    }
    return chosen;
  }
}
