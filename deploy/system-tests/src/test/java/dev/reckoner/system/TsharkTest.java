package dev.reckoner.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An independent decoder reads the generated traffic. */
class TsharkTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 7})
  void tsharkDecodesEveryPduWithoutComplaint(int version) throws Exception {
    String tshark = Needs.program("tshark");
    Path capture = folder.resolve("traffic.pcap");
    int pdus =
        Console.run("traffic --entities 40 --json --dis-version " + version + " --out", capture)
            .json()
            .get("pdus")
            .asInt();
    Process process =
        new ProcessBuilder(
                tshark,
                "-n",
                "-r",
                capture.toString(),
                "-Tfields",
                "-edis.pdu_type",
                "-edis.vp.artic_param_type",
                "-e_ws.expert",
                "-e_ws.malformed",
                "-edata")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    List<String> lines = process.inputReader().lines().map(String::strip).toList();
    assertThat(process.waitFor()).isZero();
    assertThat(lines).hasSize(pdus);
    assertThat(new HashSet<>(lines)).containsExactlyInAnyOrder("1", "1\t4107,4108,4429", "2", "3");
  }
}
