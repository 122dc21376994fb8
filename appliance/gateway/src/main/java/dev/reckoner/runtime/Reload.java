package dev.reckoner.runtime;

import dev.reckoner.config.Config;
import dev.reckoner.input.BadInputException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says which settings a running box cannot change. */
final class Reload {
  private Reload() {}

  static void refuseWhatNeedsRestart(Config running, Config next) {
    Map<String, Object> wanted = fixedSettings(next);
    fixedSettings(running)
        .forEach(
            (what, value) -> {
              if (!value.equals(wanted.get(what))) {
                throw new BadInputException("a change to " + what + " needs a restart");
              }
            });
  }

  private static Map<String, Object> fixedSettings(Config config) {
    Map<String, Object> fixed = new LinkedHashMap<>();
    Config.Lan lan = config.lan();
    fixed.put("name", config.name());
    fixed.put(
        "the LAN's addresses or buffer",
        Arrays.asList(lan.listen().toString(), lan.sendTo(), lan.receiveBufferBytes()));
    fixed.put("world.max_entities", config.box().world().maxEntities());
    fixed.put("diagnosis.recorder_mib", config.box().recorderBytes());
    fixed.put(
        "the frame ports' names, order or addresses",
        config.framePorts().stream().map(port -> port.name() + " " + port.listen()).toList());
    fixed.put(
        "the DIS hosts' names, order or addresses",
        config.disHosts().stream()
            .map(host -> List.of(host.name(), host.listen().toString(), host.sendTo()))
            .toList());
    fixed.put("[mqtt]", config.mqtt());
    fixed.put("[panel]", config.panel());
    fixed.put("admin.socket", Optional.ofNullable(config.adminSocket()));
    return fixed;
  }
}
