package dev.reckoner.config;

import dev.reckoner.box.BoxSettings;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.input.TomlSection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A box's configuration file, checked and with its defaults filled in.
 *
 * @param framePorts {@code [frames]} first, then each {@code [[frame_host]]}
 * @param adminSocket null for the default place
 * @param effectiveToml every setting, as a file that reads back the same
 */
public record Config(
    String name,
    Lan lan,
    BoxSettings box,
    List<FramePort> framePorts,
    int maxFrameHosts,
    List<DisHost> disHosts,
    RecordSettings record,
    MqttSettings mqtt,
    PanelSettings panel,
    @Nullable Path adminSocket,
    String effectiveToml) {

  /**
   * The exercise LAN.
   *
   * @param sendTo where the hosts' PDUs go unless a route takes them; null for nowhere
   */
  public record Lan(
      List<Listen> listens,
      @Nullable InetSocketAddress sendTo,
      List<Route> routes,
      int multicastTtl,
      int receiveBufferBytes) {}

  /** Where PDUs of some types go, in place of the usual address. */
  public record Route(Set<Integer> pduTypes, InetSocketAddress sendTo) {}

  /** A TCP port, and what the frame hosts that connect to it get. */
  public record FramePort(String name, Listen listen, FrameSettings settings) {}

  /**
   * An unmodified host.
   *
   * @param from the only source that is taken for it, where port 0 is any; null if the user gave
   *     none
   * @param unbundle whether the PDUs that it bundles reach the LAN in a datagram each
   */
  public record DisHost(
      String name,
      List<Listen> listens,
      @Nullable InetSocketAddress from,
      InetSocketAddress sendTo,
      List<Route> routes,
      int multicastTtl,
      boolean unbundle,
      DisHostSettings settings) {
    /** The address by which it is told from others on its port. */
    public InetAddress sourceAddress() {
      return (from == null ? sendTo : from).getAddress();
    }

    /** The ports by which it is told from others at that address. */
    public Set<Integer> sourcePorts() {
      return from != null && from.getPort() != 0
          ? Set.of(from.getPort())
          : Stream.concat(Stream.of(sendTo), routes.stream().map(Route::sendTo))
              .map(InetSocketAddress::getPort)
              .collect(Collectors.toUnmodifiableSet());
    }
  }

  /** Every UDP listener, the LAN's first. A port that hosts share is there once for each. */
  public List<Listen> udpListens() {
    return Stream.concat(
            lan.listens().stream(), disHosts.stream().flatMap(host -> host.listens().stream()))
        .toList();
  }

  /** Reads a file, or gives the defaults if there is none. */
  public static Config load(@Nullable Path file) {
    return file == null ? parse("") : read(TomlSection.read(file));
  }

  public static Config parse(String toml) {
    return read(TomlSection.parse(toml, "configuration"));
  }

  /** Reads a whole file's table, or one nested in a scenario. */
  public static Config read(TomlSection root) {
    return new ConfigReader(root).read();
  }
}
