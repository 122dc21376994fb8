package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.bench.Programs.MissingException;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** That the cables are what they are said to be, and the hosts sound. Speed is never asserted. */
class CableBenchTest {
  private static final int ENTITIES = 1000;
  private static final long ETHERNET_PACKET_BYTES = 1514;
  private static final Path HOSTS =
      Needs.ROOT.resolve("host-sim/bench/src/main/resources/dev/reckoner/sim/bench");
  private static final Path CLIENTS = Needs.ROOT.resolve("host-sim/clients");

  @Test
  void framesCrossInPacketsOfACablesSizeAndNothingIsLeftRunning() throws IOException {
    try {
      Namespace.checkPossible();
    } catch (IOException e) {
      Needs.that(false, "network namespaces, ip and ethtool: " + e.getMessage());
    }
    List<ProcessHandle> started;
    try (Programs programs = new Programs();
        Rig rig = new Rig(new LanPlayer.Work(LanPlayer.Kind.ROTATING, ENTITIES, ENTITIES), 2)) {
      BoxProcess box = rig.startBox("");
      Rig.Host whole = rig.addHost(box, "frames", programs.cHost("whole"));
      List<Rig.Host> compact =
          List.of(
              rig.addHost(box, "frames", programs.cHost("compact")),
              rig.addHost(box, "frames", programs.pythonHost("positions")),
              rig.addHost(box, "frames", programs.pythonHost("pose_records")),
              rig.addHost(box, "frames", ReceiverProcess::javaHost));
      long sent = rig.run();
      started = ProcessHandle.current().children().toList();

      assertThat(sent).isEqualTo(Math.round(ENTITIES * rig.loadS()));
      assertThat(rig.lan().packetsIn()).isBetween(1L, sent);
      PortCounts cable = whole.port().growth();
      assertThat(cable.bytesIn() / cable.packetsIn()).isBetween(1400L, ETHERNET_PACKET_BYTES);
      assertThat(cable.packetsOut()).isBetween(1L, cable.packetsIn());
      for (Rig.Host host : compact) {
        assertThat(host.process().growth().frames()).isPositive();
        assertThat(host.process().growth().cpuNanos()).isPositive();
        assertThat(host.port().growth().bytesIn()).isBetween(1L, cable.bytesIn() / 4);
      }
    } catch (MissingException e) {
      Needs.that(false, e.reason());
      return;
    }
    assertThat(started).isNotEmpty().noneMatch(ProcessHandle::isAlive);
  }

  @Test
  void theCHostPassesItsLinters() throws IOException {
    String source = HOSTS.resolve("pose_host.c").toString();
    String include = "-I" + CLIENTS;
    lint("cc", "-std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only", include, source);
    lint("cppcheck", "--quiet --enable=warning,style,portability --error-exitcode=1", source);
  }

  @Test
  void thePythonHostPassesItsLinters() throws IOException {
    String source = HOSTS.resolve("position_host.py").toString();
    lint("flake8", "--max-line-length=100", source);
    lint("mypy", "--strict --follow-imports=silent --cache-dir=/dev/null", source);
  }

  private static void lint(String program, String options, String... paths) throws IOException {
    ProcessBuilder command = new ProcessBuilder(Needs.program(program));
    command.command().addAll(List.of(options.split(" ", -1)));
    command.command().addAll(List.of(paths));
    command.environment().put("MYPYPATH", CLIENTS.toString());
    Process linter = command.redirectErrorStream(true).start();
    String findings = new String(linter.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(linter.onExit().join().exitValue()).as(findings).isZero();
  }
}
