package dev.reckoner.gateway;

import dev.reckoner.config.Config;

/** Runs the hot paths before the box listens. */
public final class Warmup {
  private Warmup() {}

  public static void run(Config config) {}
}
