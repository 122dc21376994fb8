package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the package phase has made. */
final class Built {
  static final String VERSION = System.getProperty("reckoner.version");
  static final Path PACKAGE = Needs.ROOT.resolve("deploy/target/reckoner_" + VERSION + "_all.deb");
  static final Path ARCHIVE = Needs.ROOT.resolve("deploy/target/reckoner-" + VERSION + ".tar.gz");

  private Built() {}

  /** Runs a box, traffic and a frame host through the launchers in this folder. */
  static void assertMainJobWorks(Path bin, Path folder) throws IOException {
    Path config = folder.resolve("box.toml");
    Files.writeString(
        config, BoxProcess.LOOPBACK + "admin.socket = '" + folder.resolve("admin") + "'\n");
    Path sim = bin.resolve("reckoner-sim");
    assertThat(Shell.run(Shell.command(sim, "--version").directory(folder.toFile())))
        .contains(VERSION);
    try (Running box =
        new Running(
            Shell.command(bin.resolve("reckoner"), "run", "-c", config)
                .directory(folder.toFile()))) {
      assertCarriesEntities(
          box.awaitLine(" ready: "),
          arguments -> Shell.run("sh", "-c", "\"$0\" " + arguments, sim));
    }
  }

  /** Runs reckoner-sim with these arguments. */
  interface Sim {
    String run(String arguments) throws IOException;
  }

  static void assertCarriesEntities(String readyLine, Sim sim) throws IOException {
    Matcher ports = Pattern.compile("lan=\\S+:(\\d+) frames=(\\S+)").matcher(readyLine);
    assertThat(ports.find()).as(readyLine).isTrue();
    sim.run("traffic --entities 7 --mix truck=1 --seconds 1.1 --to 127.0.0.1:" + ports.group(1));
    String picture = sim.run("host --frames 1 --json --connect " + ports.group(2) + " 2>/dev/null");
    assertThat(new ObjectMapper().readTree(picture).get("entities")).hasSize(7);
  }
}
