package dev.reckoner.config;

import dev.reckoner.input.TomlSection;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [record]} table.
 *
 * @param folder null to write nothing
 */
public record RecordSettings(@Nullable Path folder) {
  static RecordSettings read(TomlSection section) {
    return new RecordSettings(section.optionalText("folder", section::resolve).orElse(null));
  }
}
