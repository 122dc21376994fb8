package dev.reckoner.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.report.Console;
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
    Path capture = folder.resolve("traffic.pcap");
    int pdus =
        Console.run("traffic --entities 40 --json --dis-version " + version + " --out", capture)
            .json()
            .get("pdus")
            .asInt();
    List<String> lines =
        Tshark.fields(
                capture,
                List.of(
                    "dis.pdu_type",
                    "dis.vp.artic_param_type",
                    "_ws.expert",
                    "_ws.malformed",
                    "data"))
            .stream()
            .map(String::strip)
            .toList();
    assertThat(lines).hasSize(pdus);
    assertThat(new HashSet<>(lines)).containsExactlyInAnyOrder("1", "1\t4107,4108,4429", "2", "3");
  }
}
