package dev.reckoner.doctor;

import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.input.Addresses;
import dev.reckoner.net.Link;
import java.io.IOException;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the ports, what keeps them apart, and the kernel's buffer limit. */
final class NetworkChecks {
  private static final int GIGABIT_MBITS = 1000;

  private NetworkChecks() {}

  static List<Finding> all(Config config, Machine machine) {
    List<Listen> hostSide =
        Stream.concat(
                config.framePorts().stream().map(Config.FramePort::listen),
                config.disHosts().stream().flatMap(host -> host.listens().stream()))
            .toList();
    List<Finding> findings = new ArrayList<>();
    config.lan().listens().forEach(listen -> findings.add(listener("lan", listen, machine)));
    config
        .framePorts()
        .forEach(port -> findings.add(listener(port.name(), port.listen(), machine)));
    for (Config.DisHost host : config.disHosts()) {
      host.listens().forEach(listen -> findings.add(listener(host.name(), listen, machine)));
    }
    findings.add(separation(config.lan().listens(), hostSide, machine));
    findings.add(
        config.lan().sendTo() == null && !config.disHosts().isEmpty()
            ? Finding.warning(
                "sending",
                "the hosts' own PDUs do not reach the LAN",
                "set lan.send_to to the LAN's broadcast address or group")
            : Finding.ok(
                "sending",
                config.lan().sendTo() == null
                    ? "nothing is sent to the LAN"
                    : "hosts' PDUs go to " + Addresses.format(config.lan().sendTo())));
    findings.add(buffer(config.lan().receiveBufferBytes(), machine));
    return findings;
  }

  private static Finding listener(String name, Listen listen, Machine machine) {
    String check = "interfaces";
    String subject = name + " (" + listen + ")";
    Link link;
    try {
      if (listen.device() != null && !Link.exists(listen.device())) {
        return Finding.problem(
            check,
            subject + ": there is no such interface",
            "plug the adapter in, or set `interface` to a name that `ip link` lists");
      }
      link = Link.find(listen);
    } catch (IOException e) {
      return Finding.problem(check, subject + ": " + e.getMessage(), "see what `ip address` says");
    }
    String device = link == null ? listen.device() : link.device();
    String folder = "sys/class/net/" + device;
    if (machine.number(folder + "/carrier").equals(Optional.of(0L))) {
      return Finding.problem(
          check,
          subject + ": " + device + " has no link",
          "check the cable, and the power at its other end");
    }
    if (link == null) {
      return Finding.problem(
          check,
          subject + ": the address is not up",
          "compare `ip address` with `listen`, and bring the port's profile up with `sudo nmcli connection up NAME`");
    }
    long mbits = machine.number(folder + "/speed").orElse(0L);
    String detail = subject + (mbits > 0 ? ": " + mbits + " Mbit/s" : "");
    if (mbits > 0 && mbits < GIGABIT_MBITS) {
      return Finding.warning(
          check, detail, "use a gigabit switch port and a cable with all four pairs");
    }
    // For a USB adapter, the device's parent gives the speed of the bus.
    if (machine.number(folder + "/device/../speed").orElse(Long.MAX_VALUE) < GIGABIT_MBITS) {
      return Finding.warning(
          check, detail + ", but on USB 2", "move the adapter to a blue USB 3 socket");
    }
    return Finding.ok(check, detail);
  }

  private static Finding separation(List<Listen> lan, List<Listen> hostSide, Machine machine) {
    String check = "separation";
    List<Listen> outward = hostSide.stream().filter(listen -> !listen.isLoopback()).toList();
    if (outward.isEmpty()) {
      return Finding.ok(check, "only this machine can reach the host ports");
    }
    List<Optional<String>> lanDevices =
        lan.stream().filter(listen -> !listen.isLoopback()).map(NetworkChecks::device).toList();
    for (Listen listen : outward) {
      if (device(listen).isEmpty() || lanDevices.contains(device(listen))) {
        return Finding.warning(
            check,
            listen + " can be reached from the LAN",
            "set `interface` beside " + listen.setting() + " to the host-side port");
      }
    }
    if (lanDevices.contains(Optional.<String>empty())) {
      return Finding.warning(
          check, "the LAN listener also hears the host side", "set lan.interface");
    }
    if (machine.number("proc/sys/net/ipv4/ip_forward").orElse(0L) != 0) {
      return Finding.warning(
          check,
          "the kernel forwards between the ports",
          "sudo sysctl -w net.ipv4.ip_forward=0, and remove what sets it: Docker, or a shared network profile");
    }
    return Finding.ok(check, "the LAN and the hosts have a port each, with no forwarding");
  }

  /** The one interface that a listener is tied to, by name or by its address. */
  private static Optional<String> device(Listen listen) {
    try {
      return Optional.ofNullable(
          listen.device() != null
              ? listen.device()
              : Optional.ofNullable(Link.find(listen)).map(Link::device).orElse(null));
    } catch (SocketException reportedAsAnInterfaceProblem) {
      return Optional.empty();
    }
  }

  private static Finding buffer(int wantedBytes, Machine machine) {
    String check = "buffers";
    Optional<Long> limit = machine.number("proc/sys/net/core/rmem_max");
    if (limit.isEmpty()) {
      return Finding.skipped(check, "this system does not show its limit");
    }
    String detail =
        "the kernel allows " + limit.get() + " bytes, and the box asks for " + wantedBytes;
    return limit.get() >= wantedBytes
        ? Finding.ok(check, detail)
        : Finding.warning(
            check,
            detail + ", so bursts may be lost",
            "echo net.core.rmem_max="
                + wantedBytes
                + " | sudo tee /etc/sysctl.d/90-reckoner.conf; sudo sysctl --system; then restart the box");
  }
}
