package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.net.Transport;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A box needs no temporary folder that it can write to or load code from. */
final class TemporaryFolderIT {
  enum Form {
    PACKAGE,
    ARCHIVE,
    CHECKOUT
  }

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "PACKAGE,ro",
    "PACKAGE,noexec",
    "ARCHIVE,ro",
    "ARCHIVE,noexec",
    "CHECKOUT,ro",
    "CHECKOUT,noexec"
  })
  void socketsAreNativeAndTheDefaultAdminSocketAnswers(Form form, String mountOption)
      throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    Path launcher = launcher(form);
    // The first two hide any box that this machine runs.
    String mounts =
        """
        mount -t tmpfs run /run
        mount -t tmpfs shm /dev/shm
        mount -t tmpfs -o %s temporary temporary
        """
            .formatted(mountOption);
    try (Running box = new Running(Mounts.after(mounts, run(launcher, "lan.interface = 'lo'")))) {
      assertThat(box.awaitLine(" ready: ")).contains("(epoll, ");
      assertThat(Shell.run(Mounts.beside(box, command(launcher, "status", "--json"))))
          .contains("\"entities\":0");
    }
  }

  @Test
  @EnabledIfSystemProperty(
      named = "os.arch",
      matches = "aarch64",
      disabledReason = "gpiod is built for ARM only")
  void thePanelsLibraryLoads() throws IOException {
    ProcessBuilder run =
        Mounts.after(
            "mount -t tmpfs -o ro temporary temporary",
            run(launcher(Form.PACKAGE), "admin.socket = 'admin'\n[panel]"));
    try (Running box = new Running(Mounts.asAPi(run, folder))) {
      // Only the loaded library can get as far as the false chip.
      assertThat(box.awaitLine("alarm panel raised")).contains("gpiod_chip_iter_new failed");
    }
  }

  private Path launcher(Form form) throws IOException {
    Path place = Files.createDirectory(folder.resolve("installed"));
    return switch (form) {
      case PACKAGE -> {
        Shell.run(Needs.program("dpkg-deb"), "--extract", Built.PACKAGE, place);
        yield place.resolve("usr/bin/reckoner");
      }
      case ARCHIVE -> {
        Shell.run(Needs.program("tar"), "-xzf", Built.ARCHIVE, "-C", place, "--strip-components=1");
        yield place.resolve("bin/reckoner");
      }
      case CHECKOUT -> copyOfTheBuiltCheckout(place);
    };
  }

  /** With no sources, so that the launcher does not start a build within this one. */
  private static Path copyOfTheBuiltCheckout(Path place) throws IOException {
    String copy =
        """
        module=appliance/gateway
        cp -R --parents bin pom.xml $module/pom.xml $module/jvm.options $module/target/lib \
          $module/target/native $module/target/reckoner-gateway.jar "$0"
        mkdir -p "$0/$module/src/main"
        touch "$0/$module/target/lib"
        """;
    Shell.run(Shell.command("sh", "-ec", copy, place).directory(Needs.ROOT.toFile()));
    return place.resolve("bin/reckoner");
  }

  private ProcessBuilder run(Path launcher, String settings) throws IOException {
    Files.createDirectory(folder.resolve("temporary"));
    Files.writeString(folder.resolve("box.toml"), BoxProcess.LOOPBACK + settings);
    return command(launcher, "run", "-c", "box.toml");
  }

  private ProcessBuilder command(Object... words) {
    ProcessBuilder command = Shell.command(words).directory(folder.toFile());
    command.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + folder.resolve("temporary"));
    return command;
  }
}
