package dev.reckoner.config;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.PduClass;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.TomlSection;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the UDP addresses of the LAN and the DIS hosts, and refuses those that cannot work. */
final class NetworkReader {
  private static final int MAX_ROUTES = 16;

  /**
   * Enough for the routers of any exercise. Only a router that is set up for it passes multicast.
   */
  private static final int MULTICAST_TTL = 32;

  private static final int MIB = 1 << 20;

  private static final Set<Integer> RADIO_TYPES =
      IntStream.range(0, 256)
          .filter(PduClass::isRadio)
          .boxed()
          .collect(Collectors.toUnmodifiableSet());

  private final Config.Lan lan;
  private final Map<Config.DisHost, TomlSection> hosts = new LinkedHashMap<>();

  NetworkReader(TomlSection section) {
    lan =
        new Config.Lan(
            listens(section, "0.0.0.0:3000"),
            section.optionalText("send_to", Addresses::parseDestination).orElse(null),
            routes(section),
            multicastTtl(section),
            section.integer("receive_buffer_bytes", 4 * MIB, 1 << 16, 512 * MIB));
  }

  Config.Lan lan() {
    return lan;
  }

  private static List<Listen> listens(TomlSection section, @Nullable String fallback) {
    List<InetSocketAddress> addresses = section.oneOrMore("listen", fallback, Addresses::parse);
    if (addresses.size() > Listen.MAX_IN_LIST) {
      throw section.problem("listen", "at most " + Listen.MAX_IN_LIST + " addresses are allowed");
    }
    List<Listen> listens = new ArrayList<>();
    for (InetSocketAddress address : addresses) {
      Listen listen = Listen.read(section, address);
      if (addresses.size() > 1 && listen.isLoopback()) {
        // The interface is meant for the others, and this one would hear nothing on it.
        listen = new Listen(address, null, listen.setting());
      }
      listen.refuseIfAmong(listens);
      listens.add(listen);
    }
    return List.copyOf(listens);
  }

  private static int multicastTtl(TomlSection section) {
    return section.integer("multicast_ttl", MULTICAST_TTL, 0, 255);
  }

  private static List<Config.Route> routes(TomlSection lan) {
    List<TomlSection> sections = lan.sections("route");
    if (sections.size() > MAX_ROUTES) {
      throw lan.problem("route", "at most " + MAX_ROUTES + " are allowed");
    }
    Set<Integer> routed = new HashSet<>();
    List<Config.Route> routes = new ArrayList<>();
    for (TomlSection section : sections) {
      Set<Integer> types = new TreeSet<>();
      section.list("pdu_types", NetworkReader::pduTypes).forEach(types::addAll);
      if (types.isEmpty()) {
        throw section.problem(
            "pdu_types", "name the types to route, as in [\"radio\"] or [25, 26]");
      }
      for (int type : types) {
        if (!routed.add(type)) {
          throw section.problem("pdu_types", "an earlier route has type " + type + " already");
        }
      }
      routes.add(
          new Config.Route(
              Set.copyOf(types), section.requiredText("send_to", Addresses::parseDestination)));
    }
    return List.copyOf(routes);
  }

  private static Set<Integer> pduTypes(String text) {
    if (text.strip().equalsIgnoreCase("radio")) {
      return RADIO_TYPES;
    }
    if (!text.matches("\\d{1,3}") || Integer.parseInt(text) > 0xFF) {
      throw new IllegalArgumentException("expected \"radio\", or a PDU type from 0 to 255");
    }
    return Set.of(Integer.parseInt(text));
  }

  Config.DisHost disHost(String name, TomlSection section, double rateHz) {
    List<Listen> listens = listens(section, null);
    listens.forEach(listen -> listen.refuseIfAmong(lan.listens()));
    InetSocketAddress sendTo = section.requiredText("send_to", Addresses::parseDestination);
    List<Config.Route> routes =
        section
            .optionalText("radio_send_to", Addresses::parseDestination)
            .filter(radio -> !radio.equals(sendTo))
            .map(radio -> new Config.Route(RADIO_TYPES, radio))
            .stream()
            .toList();
    InetSocketAddress from = section.optionalText("from", NetworkReader::source).orElse(null);
    int multicastTtl = multicastTtl(section);
    DisHostSettings settings = DisHostReader.read(section, rateHz);
    // Two boxes on one host network know each other's copies only if they split before they
    // compare.
    boolean unbundle =
        section.bool("unbundle", settings.bundleBytes() > 0 || !lan.routes().isEmpty());
    Config.DisHost host =
        new Config.DisHost(name, listens, from, sendTo, routes, multicastTtl, unbundle, settings);
    hosts.put(host, section);
    return host;
  }

  private static InetSocketAddress source(String text) {
    InetSocketAddress source = Addresses.parse(text.contains(":") ? text : text.strip() + ":0");
    if (source.getAddress().isAnyLocalAddress() || source.getAddress().isMulticastAddress()) {
      throw new IllegalArgumentException("expected the host's own address");
    }
    return source;
  }

  /** Call once every host is read. */
  void refuseClashes() {
    List<Config.DisHost> earlier = new ArrayList<>();
    hosts.forEach(
        (host, section) -> {
          refuseOwnListener(host, section, "send_to", host.sendTo());
          host.routes()
              .forEach(route -> refuseOwnListener(host, section, "radio_send_to", route.sendTo()));
          earlier.stream()
              .filter(other -> sharePort(host, other))
              .forEach(other -> refuseIfNotToldApart(host, other));
          earlier.add(host);
        });
  }

  private void refuseOwnListener(
      Config.DisHost host, TomlSection section, String key, InetSocketAddress sendTo) {
    boolean own = host.listens().stream().anyMatch(listen -> listen.address().equals(sendTo));
    boolean others =
        Stream.concat(
                lan.listens().stream(),
                hosts.keySet().stream().flatMap(other -> other.listens().stream()))
            .anyMatch(listen -> listen.address().equals(sendTo));
    if (!others || sendTo.getAddress().isMulticastAddress() || (own && isForMany(sendTo))) {
      return;
    }
    throw section.problem(
        key,
        Addresses.format(sendTo)
            + " is one of this box's own listeners; give the host's address"
            + (own
                ? ". Two programs cannot both get unicast there, so for a host on this machine with a single port, set listen and send_to to \"127.255.255.255:%d\" and have it broadcast there"
                    .formatted(sendTo.getPort())
                : ""));
  }

  /** Only the box's own machine knows its broadcast addresses, but nearly all end in 255. */
  private static boolean isForMany(InetSocketAddress address) {
    return address.getAddress().isMulticastAddress()
        || address.getAddress().getAddress()[3] == (byte) 0xFF
        || Addresses.reachesEverybody(address.getAddress());
  }

  private static boolean sharePort(Config.DisHost one, Config.DisHost other) {
    return one.listens().stream().anyMatch(listen -> listen.isAmong(other.listens()));
  }

  private void refuseIfNotToldApart(Config.DisHost host, Config.DisHost other) {
    for (Config.DisHost each : List.of(other, host)) {
      if (each.from() == null && isForMany(each.sendTo())) {
        throw requireNonNull(hosts.get(each))
            .problem(
                "send_to",
                "hosts that share a port are told apart by address, and this is not one host's; add from = \"ADDRESS\"");
      }
    }
    if (host.sourceAddress().equals(other.sourceAddress())
        && !Collections.disjoint(host.sourcePorts(), other.sourcePorts())) {
      throw requireNonNull(hosts.get(host))
          .problem(
              "listen",
              "%s shares this port and has the same address and port, so the two cannot be told apart; give each its own listen, or its own from = \"ADDRESS:PORT\""
                  .formatted(other.name()));
    }
  }
}
