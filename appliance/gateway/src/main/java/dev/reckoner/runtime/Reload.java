package dev.reckoner.runtime;

import dev.reckoner.config.Config;
import dev.reckoner.input.BadInputException;
import java.util.LinkedHashMap;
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
    fixed.put("name", config.name());
    fixed.put("world.max_entities", config.box().world().maxEntities());
    fixed.put("diagnosis.recorder_mib", config.box().recorderBytes());
    fixed.put("[panel]", config.panel());
    fixed.put("admin.socket", Optional.ofNullable(config.adminSocket()));
    return fixed;
  }
}
