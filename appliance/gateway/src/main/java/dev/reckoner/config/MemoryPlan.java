package dev.reckoner.config;

import static dev.reckoner.config.MemoryRoom.mib;

import dev.reckoner.box.Footprint;
import dev.reckoner.input.BadInputException;
import dev.reckoner.world.WorldSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a configuration needs of a machine's memory once its table is full. */
public record MemoryPlan(Config config, MemoryRoom room) {
  public static MemoryPlan onThisMachine(Config config) {
    return new MemoryPlan(config, MemoryRoom.ofThisMachine());
  }

  /** Throws one line, which starts with {@code source} and gives a size that would fit. */
  public void refuseWhatCannotFit(String source) {
    if (fits(slots())) {
      return;
    }
    int most = MemoryRoom.largest(slots(), this::fits);
    throw new BadInputException(
        "%s: world.max_entities: %s entities need %s of memory with these settings, and the box has %s here; %s"
            .formatted(
                source,
                slots(),
                mib(neededBytes(slots())),
                mib(room.usableBytes()),
                most == 0
                    ? "no table fits, so lower "
                        + (config.record().isOn() ? "record.buffer_mib or " : "")
                        + "diagnosis.recorder_mib or take out DIS hosts"
                    : "set it to " + most + " or less"));
  }

  private boolean fits(int slots) {
    return neededBytes(slots) <= room.usableBytes();
  }

  private long neededBytes(int slots) {
    return boxAndHostBytes(slots) + config.record().memoryBytes();
  }

  /**
   * The table cannot give memory back, so it must fit when full. Whoever enlarges it means to fill
   * it, and then the DIS hosts and one frame host must fit beside it. Up to the usual size the
   * exercise may well be small, so it is enough that the DIS hosts can start.
   */
  private long boxAndHostBytes(int slots) {
    if (slots > WorldSettings.DEFAULT.maxEntities()) {
      return boxBytes(slots)
          + disHostBytes(slots)
          + config.framePorts().stream()
              .mapToLong(port -> Footprint.fullFrameHost(port.settings(), slots))
              .max()
              .orElse(0);
    }
    long idleBytes =
        config.disHosts().stream()
            .mapToLong(host -> Footprint.disHost(host.settings(), slots, 0))
            .sum();
    return Math.max(
        boxBytes(slots), Footprint.emptyBox(slots, config.box().recorderBytes()) + idleBytes);
  }

  /** The need as lines of TOML comment. */
  public String comments() {
    long leftBytes =
        room.usableBytes()
            - boxBytes(slots())
            - disHostBytes(slots())
            - config.record().memoryBytes();
    long buffers = room.frameBytes() / Footprint.frameBuffer(Footprint.firstFrame(slots(), 0));
    long mostHosts = Math.min(config.maxFrameHosts(), buffers);
    List<String> lines = new ArrayList<>();
    lines.add(
        "Memory with a full table, of %s on this machine:".formatted(mib(room.usableBytes())));
    lines.add("  the box and %s entities: %s".formatted(slots(), mib(boxBytes(slots()))));
    if (config.record().isOn()) {
      lines.add("  recording: " + mib(config.record().memoryBytes()));
    }
    for (Config.DisHost host : config.disHosts()) {
      lines.add(
          "  DIS host %s: %s"
              .formatted(host.name(), mib(Footprint.fullDisHost(host.settings(), slots()))));
    }
    for (Config.FramePort port : config.framePorts()) {
      long hostBytes = Footprint.fullFrameHost(port.settings(), slots());
      long hosts = Math.max(0, Math.min(mostHosts, leftBytes / hostBytes));
      lines.add(
          "  each host on the port %s: %s, so room is reserved for %s"
              .formatted(port.name(), mib(hostBytes), hosts));
    }
    lines.add("Hosts beyond that room are served while the exercise leaves memory for them.");
    return lines.stream().map(line -> "# " + line + "\n").collect(Collectors.joining());
  }

  private int slots() {
    return config.box().world().maxEntities();
  }

  private long boxBytes(int slots) {
    return Footprint.fullBox(slots, config.box().recorderBytes());
  }

  private long disHostBytes(int slots) {
    return config.disHosts().stream()
        .mapToLong(host -> Footprint.fullDisHost(host.settings(), slots))
        .sum();
  }
}
