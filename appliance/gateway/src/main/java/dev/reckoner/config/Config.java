package dev.reckoner.config;

import dev.reckoner.box.BoxSettings;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.input.TomlSection;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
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

  /** The exercise LAN. With no {@code sendTo}, nothing is ever sent there. */
  public record Lan(Listen listen, @Nullable InetSocketAddress sendTo, int receiveBufferBytes) {}

  /** A TCP port, and what the frame hosts that connect to it get. */
  public record FramePort(String name, Listen listen, FrameSettings settings) {}

  /** An unmodified host. */
  public record DisHost(
      String name, Listen listen, InetSocketAddress sendTo, DisHostSettings settings) {}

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
