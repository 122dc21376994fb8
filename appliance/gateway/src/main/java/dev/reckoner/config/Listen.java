package dev.reckoner.config;

import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.input.TomlSection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a socket listens.
 *
 * @param device the network interface, if the user named one
 * @param setting the file, line and key, for errors
 */
public record Listen(InetSocketAddress address, @Nullable String device, String setting) {
  public static final int MAX_IN_LIST = 16;

  static Listen read(TomlSection section, InetSocketAddress address) {
    return new Listen(
        address,
        section.optionalText("interface", Listen::deviceName).orElse(null),
        section.locate("listen"));
  }

  private static String deviceName(String text) {
    if (!text.matches("[\\w.:@-]{1,15}")) {
      throw new IllegalArgumentException("expected the name of a network interface, such as eth0");
    }
    return text;
  }

  /** Whether both name the same socket, wherever in a file they stand. */
  public boolean sameSocket(Listen other) {
    return address.equals(other.address) && Objects.equals(device, other.device);
  }

  /** Whether one of the others names this socket. Each port 0 is a socket of its own. */
  public boolean isAmong(List<Listen> others) {
    return address.getPort() != 0 && others.stream().anyMatch(this::sameSocket);
  }

  void refuseIfAmong(List<Listen> others) {
    if (isAmong(others)) {
      throw new BadInputException(setting + ": " + this + " is used twice in this file");
    }
  }

  /** Whether this is on every address of a port, and so hears all that another on it would. */
  public boolean covers(Listen other) {
    return address.getAddress().isAnyLocalAddress()
        && address.getPort() != 0
        && address.getPort() == other.address.getPort()
        && !other.address.getAddress().isAnyLocalAddress()
        && !other.address.getAddress().isMulticastAddress()
        && Objects.equals(device, other.device);
  }

  /**
   * How likely it is that a socket here reaches the destination, as the leading bits that the two
   * share. One that has no address of its own goes by the system's routes, and counts as 16.
   */
  public int nearness(InetAddress destination) {
    InetAddress own = address.getAddress();
    if (own.isAnyLocalAddress() || own.isMulticastAddress()) {
      return 16;
    }
    if (isLoopback()) {
      return destination.isLoopbackAddress() ? Integer.SIZE : -1;
    }
    return Integer.numberOfLeadingZeros(Addresses.bits(own) ^ Addresses.bits(destination));
  }

  public boolean isLoopback() {
    return address.getAddress().isLoopbackAddress();
  }

  @Override
  public String toString() {
    return Addresses.format(address) + (device == null ? "" : " on " + device);
  }
}
