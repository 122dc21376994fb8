package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.cli.Reckoner;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

final class PackageIT {
  private static final String CONFIG = "/etc/reckoner/reckoner.toml";
  private static final String ENABLED =
      "/etc/systemd/system/multi-user.target.wants/reckoner.service";
  private static final String AS_NOBODY =
      "exec setpriv --reuid nobody --regid nogroup --clear-groups ";

  @TempDir Path folder;

  @Test
  void holdsTheBoxAndNothingOfThePc() throws IOException {
    String listing = Shell.run(Needs.program("dpkg-deb"), "--contents", Built.PACKAGE);
    assertThat(listing)
        .contains(
            "./usr/bin/reckoner -> ../share/reckoner/bin/reckoner",
            "pi4j-plugin-gpiod",
            "linux-aarch_64")
        .doesNotContain(
            "reckoner-sim", "reckoner-bench", "jmh", "open-dis", "moquette", "mock", "junit");
    assertThat(listing.lines()).allMatch(line -> line.matches("(l.{9}|.rw.r-.r-.) root/root .*"));
  }

  @Test
  void theUnitPassesSystemdsOwnCheck() throws IOException {
    Path unpacked = folder.resolve("unpacked");
    Shell.run(Needs.program("dpkg-deb"), "--extract", Built.PACKAGE, unpacked);
    String unit =
        Files.readString(unpacked.resolve("usr/lib/systemd/system/reckoner.service"))
            .replace("=/usr/bin/", "=" + unpacked + "/usr/bin/");

    assertThat(verify(unit)).isEqualTo(new Shell.Result(0, ""));
    assertThat(verify(unit.replace("WatchdogSec", "WatchdogSecs")).exitCode()).isNotZero();
  }

  @Test
  void theMountUnitPassesItTooAndTheServiceMayWriteThere() throws IOException {
    Shell.run(Needs.program("dpkg-deb"), "--extract", Built.PACKAGE, folder);
    Path mount = folder.resolve("usr/share/reckoner/examples/mnt-usb.mount");

    assertThat(
            Shell.run(Needs.program("systemd-analyze"), "verify", "--recursive-errors=no", mount))
        .isEmpty();
    assertThat(Files.readAllLines(mount)).contains("Where=/mnt/usb");
    assertThat(Files.readAllLines(folder.resolve("usr/lib/systemd/system/reckoner.service")))
        .anyMatch(line -> line.matches("ReadWritePaths=-/mnt( .*)?"));
  }

  private Shell.Result verify(String unit) throws IOException {
    Path file = Files.writeString(folder.resolve("reckoner.service"), unit);
    return Shell.attempt(
        Shell.command(Needs.program("systemd-analyze"), "verify", "--recursive-errors=no", file));
  }

  @Test
  void lintianFindsNoErrorAndNoWarning() throws IOException {
    Shell.run(Needs.program("lintian"), "--fail-on", "error,warning", Built.PACKAGE);
  }

  @Test
  void theChangelogAndTheManualPageAreCurrent() throws IOException {
    Shell.run(Needs.program("dpkg-deb"), "--extract", Built.PACKAGE, folder);
    assertThat(Shell.run("zcat", folder.resolve("usr/share/doc/reckoner/changelog.gz")))
        .startsWith("reckoner (" + Built.VERSION + ") ");
    String page = Shell.run("zcat", folder.resolve("usr/share/man/man1/reckoner.1.gz"));
    assertThat(new CommandLine(new Reckoner()).getSubcommands().keySet())
        .allSatisfy(command -> assertThat(page).contains("Usage: reckoner " + command));
  }

  /** Only dpkg's answer is changed. The kernel stays 64-bit, as under 32-bit Raspberry Pi OS. */
  @ParameterizedTest
  @ValueSource(strings = {"armhf", "i386"})
  void refusesA32BitSystemInOneLine(String architecture) throws IOException {
    Needs.program("dpkg");
    try (ScratchRoot root = new ScratchRoot(folder)) {
      Files.copy(Built.PACKAGE, root.file("/tmp/box.deb"));
      root.run("dpkg --purge reckoner; mkdir /tmp/bin");
      Files.writeString(root.file("/tmp/bin/dpkg"), "#!/bin/sh\necho " + architecture + "\n");

      Shell.Result result =
          Shell.attempt(
              root.command(
                  "chmod +x /tmp/bin/dpkg; PATH=/tmp/bin:$PATH /usr/bin/dpkg --install /tmp/box.deb"));

      assertThat(result.exitCode()).isNotZero();
      assertThat(result.output().lines())
          .containsOnlyOnce(
              "reckoner needs a 64-bit system (arm64 or amd64), and this one is " + architecture);
      assertThat(root.file("/usr/share/reckoner")).doesNotExist();
    }
  }

  @Test
  void installsRunsUpgradesAndPurges() throws IOException {
    Needs.that(
        Shell.run(Needs.program("dpkg-query"), "--show", "--showformat=${Provides}\n")
            .contains("java17-runtime-headless"),
        "Java from a Debian package");
    try (ScratchRoot root = new ScratchRoot(folder)) {
      Files.copy(Built.PACKAGE, root.file("/tmp/first.deb"));
      Files.copy(Built.ARCHIVE, root.file("/tmp/pc.tar.gz"));
      root.run(
          "dpkg --purge reckoner; rm -rf /etc/reckoner /var/lib/reckoner; groupadd --force gpio");

      root.run("dpkg --install /tmp/first.deb; test -L " + ENABLED);
      assertThat(root.run("id --name --groups reckoner")).contains("gpio");
      assertAnOrdinaryUserCanRunIt(root);

      root.run("sed -i '1i name = \"edited\"' " + CONFIG + "; rm " + ENABLED);
      root.run(
          """
          cd /tmp
          dpkg-deb --raw-extract first.deb next
          sed -i 's/^Version: .*/&+next/' next/DEBIAN/control
          dpkg-deb -Znone --build next next.deb
          dpkg --install next.deb
          """);
      assertThat(root.run("dpkg-query --show reckoner")).contains("+next");
      assertThat(root.run("reckoner check --config " + CONFIG)).contains("name = \"edited\"");
      assertThat(root.run("find /etc/systemd -name reckoner.service"))
          .as("stays disabled")
          .isEmpty();

      root.run("dpkg --remove reckoner; test -f " + CONFIG + "; dpkg --purge reckoner");
      assertThat(
              root.run(
                  "find /etc /usr/bin /usr/lib/sys* /var/lib/systemd -name '*reckoner*'; find /usr/share /var/lib -maxdepth 2 -name reckoner"))
          .isEmpty();
    }
  }

  private static void assertAnOrdinaryUserCanRunIt(ScratchRoot root) throws IOException {
    root.run("tar -xzf /tmp/pc.tar.gz -C /tmp");
    String sim = AS_NOBODY + "/tmp/reckoner-" + Built.VERSION + "/bin/reckoner-sim ";
    try (Running box = new Running(root.command(AS_NOBODY + "reckoner run --config " + CONFIG))) {
      Built.assertCarriesEntities(
          box.awaitLine(" ready: "), arguments -> root.run(sim + arguments));
      assertThat(root.run(AS_NOBODY + "reckoner status --json")).contains("\"pdus_malformed\":0");
      box.process().children().forEach(ProcessHandle::destroy);
      assertThat(box.process().onExit().join().exitValue()).isZero();
    }
  }
}
