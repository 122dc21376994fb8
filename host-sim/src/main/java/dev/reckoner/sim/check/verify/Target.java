package dev.reckoner.sim.check.verify;

import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.input.BadInputException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where a real box is.
 *
 * @param hostSide its address for hosts; the ports are those of its configuration
 * @param lan where to send the traffic; null for that same address, at the port of lan.listen
 */
record Target(InetAddress hostSide, @Nullable InetSocketAddress lan) {
  InetSocketAddress lanAddress(Config config) {
    if (lan != null) {
      return lan;
    }
    Listen listen =
        config.lan().listens().stream()
            .filter(each -> !each.address().getAddress().isMulticastAddress())
            .findFirst()
            .orElse(config.lan().listens().get(0));
    if (listen.address().getAddress().isMulticastAddress()) {
      throw new BadInputException(
          listen.setting() + ": a multicast group; give it as --lan to send the traffic there");
    }
    return addressOf(listen);
  }

  InetSocketAddress addressOf(Listen listen) {
    if (listen.address().getPort() == 0) {
      throw new BadInputException(listen.setting() + ": a real box cannot be found at port 0");
    }
    return new InetSocketAddress(hostSide, listen.address().getPort());
  }
}
