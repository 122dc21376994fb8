package dev.reckoner.config;

import dev.reckoner.input.Addresses;
import dev.reckoner.input.TomlSection;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a socket listens.
 *
 * @param device the network interface, if the user named one
 * @param setting the file, line and key, for errors
 */
public record Listen(InetSocketAddress address, @Nullable String device, String setting) {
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

  @Override
  public String toString() {
    return Addresses.format(address) + (device == null ? "" : " on " + device);
  }
}
