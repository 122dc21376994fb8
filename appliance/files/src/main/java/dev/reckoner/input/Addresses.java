package dev.reckoner.input;

import dev.reckoner.dis.Endpoint;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Socket addresses as users type them. */
public final class Addresses {
  private static final Pattern HOST_AND_PORT = Pattern.compile("([^:\\s]+):(\\d{1,5})");

  public static final InetAddress ANY = parse("0.0.0.0:0").getAddress();
  public static final InetAddress LOOPBACK_BROADCAST = parse("127.255.255.255:0").getAddress();
  public static final InetAddress ANY_BROADCAST = parse("255.255.255.255:0").getAddress();

  private Addresses() {}

  /** Reads {@code host:port}, where the host is an IPv4 address or a name that has one. */
  public static InetSocketAddress parse(String text) {
    Matcher parts = HOST_AND_PORT.matcher(text.strip());
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xFFFF) {
      throw new IllegalArgumentException(
          "expected an IPv4 address and a port up to 65535, as in 127.0.0.1:3000");
    }
    try {
      for (InetAddress address : InetAddress.getAllByName(parts.group(1))) {
        if (address instanceof Inet4Address) {
          return new InetSocketAddress(address, Integer.parseInt(parts.group(2)));
        }
      }
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("no such host", e);
    }
    throw new IllegalArgumentException("the host has no IPv4 address");
  }

  /** As {@link #parse}, for an address to send or connect to. */
  public static InetSocketAddress parseDestination(String text) {
    InetSocketAddress address = parse(text);
    if (address.getPort() == 0) {
      throw new IllegalArgumentException("nothing can be sent to port 0");
    }
    return address;
  }

  /** Whether this is a multicast group or a broadcast address of this machine. */
  public static boolean reachesEverybody(InetAddress address) {
    try {
      return address.isMulticastAddress()
          || address.equals(LOOPBACK_BROADCAST)
          || address.equals(ANY_BROADCAST)
          || NetworkInterface.networkInterfaces()
              .flatMap(device -> device.getInterfaceAddresses().stream())
              .anyMatch(own -> address.equals(own.getBroadcast()));
    } catch (SocketException noInterfaces) {
      return false;
    }
  }

  public static String format(InetSocketAddress address) {
    return address.getAddress().getHostAddress() + ":" + address.getPort();
  }

  /** The address as an {@link Endpoint}. */
  public static long endpoint(InetSocketAddress address) {
    return Endpoint.of(bits(address.getAddress()), address.getPort());
  }

  /** An IPv4 address as a number, and 0 for any other. */
  public static int bits(InetAddress address) {
    // An IPv4 address is its own hash code, and asking for its bytes would copy them.
    return address instanceof Inet4Address ipv4 ? ipv4.hashCode() : 0;
  }
}
