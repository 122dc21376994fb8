package dev.reckoner.sim.exercise.extract;

import dev.reckoner.config.Config;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.sim.replay.SpanOptions;
import dev.reckoner.world.WorldSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments that choose a capture, and a span and some entities of it. A picocli mixin. */
final class ExtractOptions {
  @Mixin CaptureOptions capture;
  @Mixin SpanOptions span;

  @Option(
      names = "--entity",
      paramLabel = "PATTERN",
      description =
          "Only the entities whose ID or marking matches, in any letter case, with * as a wildcard. May be repeated.")
  List<String> entities = new ArrayList<>();

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "Take the exercise's heartbeats and timeouts from a box's [world].")
  private @Nullable Path config;

  WorldSettings world() {
    return config == null ? WorldSettings.DEFAULT : Config.load(config).box().world();
  }
}
