package dev.reckoner.telemetry;

import dev.reckoner.config.Listen;
import dev.reckoner.net.Link;
import java.net.InetAddress;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Counts the packets that were lost for lack of room before they reached any socket: in a network
 * card's ring, or in the kernel's backlog behind it.
 *
 * <p>An interface's {@code rx_dropped} includes its backlog's losses, but also each frame of a
 * protocol that the machine does not speak, such as a switch's STP and LLDP. The kernel's own count
 * of backlog losses has no such frames, but covers every interface. So a packet counts when it is
 * in both: if {@code rx_dropped} rises by 503 and the kernel's count by 500, then 500 were lost.
 */
final class InterfaceDrops {
  /** Drivers differ in which of these a full ring raises, and some raise two for one packet. */
  private static final List<String> RING_COUNTERS =
      List.of("rx_missed_errors", "rx_over_errors", "rx_fifo_errors");

  private static final String LOOPBACK = "lo";
  private static final String LOWER = "lower_";

  /** An interface that is plugged in again has a new index, and counts from zero. */
  private record InterfaceCounter(long interfaceIndex, String name) {}

  private final Path interfaces;
  private final Path backlogs;
  private final Supplier<List<Listen>> listeners;
  private Map<InterfaceCounter, Long> before = Map.of();
  private Map<InterfaceCounter, Long> now = Map.of();
  private int backlogDrops;
  private long unmatchedBacklogDrops;
  private volatile long total;

  /**
   * Counts from now, on the listeners' interfaces. {@code root} holds {@code proc} and {@code sys}.
   */
  InterfaceDrops(Path root, Supplier<List<Listen>> listeners) {
    interfaces = root.resolve("sys/class/net");
    backlogs = root.resolve("proc/self/net/softnet_stat");
    this.listeners = listeners;
    backlogDrops = readBacklogDrops();
    sample();
  }

  /** As of the last sample. Any thread may call. */
  long total() {
    return total;
  }

  /** Call once a second, from one thread. */
  void sample() {
    before = now;
    now = new HashMap<>();
    long lostInRings = 0;
    long dropped = 0;
    for (Path card : listeners.get().stream().flatMap(this::cards).distinct().toList()) {
      Optional<Long> index = KernelFiles.read(card.resolve("ifindex"), Long::valueOf);
      if (index.isPresent()) {
        lostInRings +=
            RING_COUNTERS.stream().mapToLong(name -> rise(card, index.get(), name)).max().orElse(0);
        dropped += rise(card, index.get(), "rx_dropped");
      }
    }
    total = total() + lostInRings + lostInBacklog(dropped);
  }

  /** A loss between the readings of the two counts shows in the interface's one sample later. */
  private long lostInBacklog(long dropped) {
    int latest = readBacklogDrops();
    long rise = Math.max(0, latest - backlogDrops);
    backlogDrops = latest;
    long lost = Math.min(dropped, rise + unmatchedBacklogDrops);
    unmatchedBacklogDrops = Math.min(rise, rise + unmatchedBacklogDrops - lost);
    return lost;
  }

  /** The file has a line for each processor. Its second column is a count that wraps at 32 bits. */
  private int readBacklogDrops() {
    return KernelFiles.read(
            backlogs,
            text ->
                text.lines()
                    .mapToInt(line -> Integer.parseUnsignedInt(line.split(" ", 3)[1], 16))
                    .sum())
        .orElse(backlogDrops);
  }

  /** Zero at the first sight of an interface, whose earlier losses were not the box's. */
  private long rise(Path card, long index, String name) {
    Optional<Long> value = KernelFiles.read(card.resolve("statistics/" + name), Long::valueOf);
    if (value.isEmpty()) {
      return 0;
    }
    InterfaceCounter statistic = new InterfaceCounter(index, name);
    long latest = value.get();
    now.put(statistic, latest);
    long earlier = before.getOrDefault(statistic, latest);
    // Some drivers start again from zero when the link comes back.
    return latest < earlier ? latest : latest - earlier;
  }

  /** The network cards that feed a listener. Loopback is none, and is shared by every program. */
  private Stream<Path> cards(Listen listen) {
    return devices(listen).flatMap(this::cardsUnder).filter(card -> !card.endsWith(LOOPBACK));
  }

  private Stream<Path> devices(Listen listen) {
    if (listen.device() != null) {
      return Stream.of(folder(listen.device()));
    }
    InetAddress address = listen.address().getAddress();
    if (address.isAnyLocalAddress() || address.isMulticastAddress()) {
      return KernelFiles.list(interfaces).stream();
    }
    try {
      return Optional.ofNullable(Link.find(listen)).map(Link::device).map(this::folder).stream();
    } catch (SocketException reportedAsAPortThatIsDown) {
      return Stream.empty();
    }
  }

  /** An alias such as {@code eth0:1} is only a second address of {@code eth0}. */
  private Path folder(String device) {
    return interfaces.resolve(device.split(":", 2)[0]);
  }

  /** A VLAN, bond or bridge has no ring of its own, but names the interfaces under it. */
  private Stream<Path> cardsUnder(Path device) {
    List<Path> lower =
        KernelFiles.list(device).stream()
            .map(entry -> entry.getFileName().toString())
            .filter(name -> name.startsWith(LOWER))
            .map(name -> folder(name.substring(LOWER.length())))
            .toList();
    return lower.isEmpty() ? Stream.of(device) : lower.stream().flatMap(this::cardsUnder);
  }
}
