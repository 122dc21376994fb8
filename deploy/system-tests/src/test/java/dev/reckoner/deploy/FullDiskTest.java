package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.ReckonerSim;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each command that writes a file, on a real file system that has no room left. */
final class FullDiskTest {
  private static final String EARLIER = "an earlier result";

  @TempDir Path folder;
  private Running holder;
  private Path disk;

  @BeforeEach
  void mountDisk() throws IOException {
    holder = Mounts.hold("mkdir disk; mount -t tmpfs -o nr_blocks=1 disk disk", folder);
    disk = Path.of("/proc/" + holder.process().pid() + "/cwd/disk");
  }

  @AfterEach
  void removeDisk() {
    if (holder != null) {
      holder.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"new.pcap", "old.pcap --force"})
  void dump(String arguments) throws IOException {
    try (BoxProcess box = boxWithARecording()) {
      assertChangesNothing(
          "old.pcap", Reckoner.class, "dump -c " + box.configFile() + " disk/" + arguments);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "other, traffic --seconds 60 --out disk/new.pcap",
    "other, plan plan.toml --no-progress --capture disk/new.pcap",
    "old.html, study --path circle --radius 900 --speed 90 --html disk/old.html",
    "other, verify verify.toml --junit disk/new.xml"
  })
  void theSimulator(String earlierFile, String arguments) throws IOException {
    Files.writeString(
        folder.resolve("plan.toml"),
        "seconds = 60\nsite = [{ name = 'a' }]\nentities = [{ name = 'b', count = 50 }]");
    Files.writeString(
        folder.resolve("verify.toml"),
        "traffic = { entities = 5, seconds = 10 }\n[[expect]]\nmin_events_percent = 100\n");
    assertChangesNothing(earlierFile, ReckonerSim.class, arguments);
  }

  @Test
  void outputThatIsRedirectedToAFullDiskFails() throws IOException {
    Files.writeString(disk.resolve("other"), EARLIER);
    ProcessBuilder check = program(Reckoner.class, "check");
    check.command().addAll(0, List.of("sh", "-c", "\"$@\" >$0", disk.resolve("out").toString()));
    assertThat(Shell.attempt(check).exitCode()).isOne();
  }

  /** Standard output needs no room in any folder, whether it is a pipe or a file that is open. */
  @Test
  void dumpStillWritesToStandardOutput() throws IOException {
    try (BoxProcess box = boxWithARecording()) {
      for (String script :
          List.of(
              "\"$@\" plain.pcap",
              "\"$@\" /dev/stdout | cat >piped.pcap",
              "touch open.pcap; ln open.pcap same.pcap; \"$@\" /dev/stdout >open.pcap")) {
        ProcessBuilder dump = program(Reckoner.class, "dump -c " + box.configFile());
        dump.command().addAll(0, List.of("sh", "-ec", script, "sh"));
        Shell.run(dump.directory(folder.toFile()));
      }
    }
    for (String name : List.of("piped.pcap", "same.pcap")) {
      assertThat(folder.resolve(name)).hasSize(Files.size(folder.resolve("plain.pcap")));
    }
  }

  /** Its dump is larger than a page of memory, which is all that the disk holds. */
  private static BoxProcess boxWithARecording() throws IOException {
    BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK);
    int datagrams = 50;
    try (DatagramSocket lan = new DatagramSocket()) {
      for (int i = 0; i < datagrams; i++) {
        lan.send(new DatagramPacket(new byte[1400], 1400, box.address("lan")));
      }
    }
    eventually().until(() -> box.figure("pdus_malformed") == datagrams);
    return box;
  }

  private void assertChangesNothing(String earlierFile, Class<?> main, String arguments)
      throws IOException {
    Files.writeString(disk.resolve(earlierFile), EARLIER);

    Shell.Result result = Shell.attempt(Mounts.beside(holder, program(main, arguments)));

    assertThat(result.output()).containsPattern(": disk/\\S+: No space left on device\n");
    assertThat(result.exitCode()).isNotZero();
    assertThat(disk.toFile().list()).containsExactly(earlierFile);
    assertThat(Files.readString(disk.resolve(earlierFile))).isEqualTo(EARLIER);
  }

  private static ProcessBuilder program(Class<?> main, String arguments) {
    return Jvm.command(List.of(), main, arguments.split(" "));
  }
}
