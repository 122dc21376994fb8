package dev.reckoner.config;

import dev.reckoner.box.BoxSettings;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.geodesy.Place;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.TomlSection;
import dev.reckoner.world.WorldSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads and checks a configuration file. docs/configuration.md leads to every key. */
final class ConfigReader {
  private static final String MAIN_FRAME_PORT = "frames";
  private static final int MAX_HOSTS = 64;
  private static final int MIB = 1 << 20;

  private final TomlSection root;
  private final Set<String> hostNames = new HashSet<>(Set.of(MAIN_FRAME_PORT, "lan"));
  private final List<Listen> tcpListens = new ArrayList<>();

  ConfigReader(TomlSection root) {
    this.root = root;
  }

  Config read() {
    String name = root.text("name", root.has("name") ? "" : hostName(), Values::name);
    TomlSection lanSection = root.section("lan");
    NetworkReader network = new NetworkReader(lanSection);
    TomlSection diagnosis = root.section("diagnosis");
    WorldSettings world =
        WorldReader.read(
            root.section("world"),
            Values.integers(lanSection, "exercises", 0xFF),
            diagnosis.bool("scorecard", true));
    int recorderBytes =
        diagnosis.integer("recorder_mib", BoxSettings.DEFAULT.recorderBytes() / MIB, 0, 64) * MIB;

    TomlSection frames = root.section("frames");
    List<Config.FramePort> framePorts = new ArrayList<>();
    framePorts.add(
        framePort(
            MAIN_FRAME_PORT,
            frames,
            frames.text("listen", "127.0.0.1:3100", Addresses::parse),
            BoxSettings.DEFAULT.rateHz()));
    double rateHz = framePorts.get(0).settings().rateHz();
    for (TomlSection section : hostSections("frame_host")) {
      framePorts.add(
          framePort(
              hostName(section),
              section,
              section.requiredText("listen", Addresses::parse),
              rateHz));
    }
    int maxFrameHosts = frames.integer("max_hosts", 16, 1, MAX_HOSTS);
    List<Config.DisHost> disHosts =
        hostSections("dis_host").stream()
            .map(section -> network.disHost(hostName(section), section, rateHz))
            .toList();
    network.refuseClashes();
    MqttSettings mqtt = MqttSettings.read(root);
    RecordSettings record = RecordSettings.read(root.section("record"));
    PanelSettings panel = PanelSettings.read(root);
    Path adminSocket =
        root.section("admin").optionalText("socket", ConfigReader::socketPath).orElse(null);
    root.refuseUnknownKeys();
    return new Config(
        name,
        network.lan(),
        new BoxSettings(world, rateHz, recorderBytes),
        List.copyOf(framePorts),
        maxFrameHosts,
        disHosts,
        record,
        mqtt,
        panel,
        adminSocket,
        root.effectiveToml());
  }

  private List<TomlSection> hostSections(String key) {
    List<TomlSection> sections = root.sections(key);
    if (sections.size() > MAX_HOSTS) {
      throw root.problem(key, "at most " + MAX_HOSTS + " are allowed");
    }
    return sections;
  }

  private Config.FramePort framePort(
      String name, TomlSection section, InetSocketAddress address, double defaultRateHz) {
    FrameSettings defaults = FrameSettings.DEFAULT;
    if (address.getAddress().isMulticastAddress()) {
      throw section.problem("listen", "frames go over TCP, which has no multicast");
    }
    Listen listen = Listen.read(section, address);
    listen.refuseIfAmong(tcpListens);
    tcpListens.add(listen);
    double rateHz = section.number("rate_hz", defaultRateHz, 1, 240);
    Coordinates coordinates = section.choice("coordinates", defaults.coordinates());
    Optional<Place> origin = Values.place(section, "origin");
    if (origin.isPresent() != (coordinates == Coordinates.LOCAL)) {
      throw section.problem("origin", "must be set if coordinates = \"local\", and only then");
    }
    return new Config.FramePort(
        name,
        listen,
        new FrameSettings(
            rateHz,
            coordinates,
            origin.orElse(defaults.origin()),
            section.number("smoothing_s", defaults.smoothingS(), 0, 10),
            section.number("snap_m", defaults.snapM(), 0, 1e6),
            InterestReader.read(section.section("interest"))));
  }

  private String hostName(TomlSection section) {
    String name = section.requiredText("name", Values::name);
    if (!hostNames.add(name)) {
      throw section.problem("name", "the name " + name + " is taken");
    }
    return name;
  }

  private static Path socketPath(String text) {
    Path path = Path.of(text);
    if (text.isBlank() || text.getBytes(StandardCharsets.UTF_8).length > 104) {
      throw new IllegalArgumentException("a socket's path must have 1 to 104 bytes");
    }
    return path;
  }

  private static String hostName() {
    String name;
    try {
      // Asking the resolver can take seconds on a network that has none.
      Path kernel = Path.of("/proc/sys/kernel/hostname");
      name =
          Files.exists(kernel)
              ? Files.readAllLines(kernel).get(0)
              : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      name = "";
    }
    String plain = name.replaceAll("[^A-Za-z0-9_.-]", "").replaceFirst("^[_.-]+", "");
    return plain.isEmpty() ? "reckoner" : plain.substring(0, Math.min(63, plain.length()));
  }
}
