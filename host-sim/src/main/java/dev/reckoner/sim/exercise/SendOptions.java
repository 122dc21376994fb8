package dev.reckoner.sim.exercise;

import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.traffic.UdpPlayer;
import dev.reckoner.sim.traffic.UdpSender.Egress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A mixin for the commands that send traffic. There is no default destination, on purpose. */
public final class SendOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--to",
      paramLabel = "HOST:PORT",
      description = "Where to send: a host, a broadcast address or a multicast group.")
  private @Nullable InetSocketAddress to;

  @Option(
      names = "--interface",
      paramLabel = "NAME",
      description = "The interface for broadcast or multicast (default: the system's route).")
  private @Nullable String interfaceName;

  @Option(
      names = "--ttl",
      paramLabel = "N",
      showDefaultValue = Visibility.ALWAYS,
      description = "For multicast: 1 stays on the local network, and each more crosses a router.")
  private int ttl = Egress.DEFAULT.multicastTtl();

  public boolean hasDestination() {
    return to != null;
  }

  /** The address given with {@code --to}; a usage error if there is none. */
  public InetSocketAddress destination() {
    if (to == null) {
      throw new ParameterException(
          command.commandLine(), "say where to send, as in --to 127.0.0.1:3000");
    }
    return to;
  }

  public UdpPlayer player() {
    return new UdpPlayer(destination(), egress());
  }

  Egress egress() {
    if (ttl < 0 || ttl > 255) {
      throw new ParameterException(command.commandLine(), "--ttl must be from 0 to 255");
    }
    return new Egress(interfaceName == null ? null : find(interfaceName), ttl);
  }

  private static NetworkInterface find(String name) {
    try {
      NetworkInterface found = NetworkInterface.getByName(name);
      if (found == null) {
        String known =
            NetworkInterface.networkInterfaces()
                .map(NetworkInterface::getName)
                .sorted()
                .collect(Collectors.joining(", "));
        throw new BadInputException("--interface " + name + ": not one of " + known);
      }
      return found;
    } catch (SocketException e) {
      throw new BadInputException("--interface " + name + ": " + e.getMessage(), e);
    }
  }
}
