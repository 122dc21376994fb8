package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The copyright file lists every library that is shipped, and no other. */
final class LicensesIT {
  private static final String FILES = "  Files: ";

  @TempDir Path folder;

  @Test
  void inThePackage() throws IOException {
    Shell.run(Needs.program("dpkg-deb"), "--extract", Built.PACKAGE, folder);
    String copyright = Files.readString(folder.resolve("usr/share/doc/reckoner/copyright"));
    assertThat(listed(copyright.substring(0, copyright.indexOf("In the archive only"))))
        .containsExactlyInAnyOrderElementsOf(shipped());
  }

  @Test
  void inTheArchive() throws IOException {
    Shell.run(Needs.program("tar"), "-xzf", Built.ARCHIVE, "-C", folder, "--strip-components=1");
    assertThat(listed(Files.readString(folder.resolve("copyright"))))
        .containsExactlyInAnyOrderElementsOf(shipped());
    assertThat(folder.resolve("licenses").toFile().list()).contains("Apache-2.0", "LGPL-2.1");
  }

  private static List<String> listed(String copyright) {
    return copyright
        .lines()
        .filter(line -> line.startsWith(FILES))
        .flatMap(line -> Stream.of(line.substring(FILES.length()).split(" ")))
        .toList();
  }

  /** The archive's jars have a version in their names, which the list leaves out. */
  private List<String> shipped() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".jar") || name.endsWith(".so"))
          .map(name -> name.replaceFirst("-\\d[\\w.]*(?=-|\\.jar)", ""))
          .toList();
    }
  }
}
