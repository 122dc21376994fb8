package dev.reckoner.cli;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.config.Config;
import dev.reckoner.input.TomlSection;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a box's configuration. */
public final class ConfigOption {
  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "The box's TOML file. Without it, every setting has its default.")
  private @Nullable Path file;

  public Config load() {
    return Config.load(file);
  }

  /** What errors call the configuration. */
  public String name() {
    return file == null ? "the default configuration" : file.toString();
  }

  /** Sends a command to the box that runs with this configuration. */
  byte[] ask(String command, String argument) {
    return AdminClient.ask(adminSocket(), command, argument);
  }

  /** Reads only {@code [admin]}, so that the box can be asked while the rest is being edited. */
  @Nullable Path adminSocket() {
    return file == null
        ? null
        : TomlSection.read(file).section("admin").optionalText("socket", Path::of).orElse(null);
  }
}
