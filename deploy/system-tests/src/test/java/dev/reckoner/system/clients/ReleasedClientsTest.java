package dev.reckoner.system.clients;

import static dev.reckoner.system.clients.LiveBoxTest.event;
import static dev.reckoner.system.clients.LiveBoxTest.send;
import static dev.reckoner.system.clients.LiveBoxTest.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hosts that were written for the released clients read from, ask and send through today's box. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class ReleasedClientsTest {
  private static final Path RELEASED =
      Needs.ROOT.resolve("deploy/system-tests/src/test/resources/released");
  private static final String TODAYS_CLASS_PATH = System.getProperty("java.class.path");
  private static final String LIBRARIES =
      Stream.of(TODAYS_CLASS_PATH.split(File.pathSeparator))
          .filter(
              entry -> Path.of(entry).getFileName().toString().matches("(netty|jspecify)-.*\\.jar"))
          .collect(Collectors.joining(File.pathSeparator));

  @TempDir static Path releasedClient;
  @TempDir static Path javaHost;

  /** The host is compiled where it can see only the released client, as its author's was. */
  @BeforeAll
  static void buildTheJavaClientAndItsHost() throws IOException {
    compile(RELEASED.resolve("java-client"), LIBRARIES, releasedClient);
    compile(RELEASED.resolve("clients"), releasedClient.toString(), javaHost);
  }

  @ParameterizedTest
  @EnumSource(names = {"C", "PYTHON"})
  void aHostWithTheReleasedClient(Probe.Language language) throws Exception {
    readsAsksAndSends(language.command(RELEASED.resolve("clients"), "probe"));
  }

  @Test
  void aJavaHostWithTheReleasedClient() throws IOException {
    readsAsksAndSends(javaHostWith(releasedClient + File.pathSeparator + LIBRARIES));
  }

  @Test
  void theSameJavaHostWithTodaysJars() throws IOException {
    readsAsksAndSends(javaHostWith(TODAYS_CLASS_PATH));
  }

  private static void readsAsksAndSends(ProcessBuilder host) throws IOException {
    try (Probe probe = new Probe(host, false);
        DatagramSocket lan = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK + "lan.send_to = '127.0.0.1:" + lan.getLocalPort() + "'");
        FrameClient today = FrameClient.connect(box.address("frames"))) {
      assertThat(probe.ask("connect", box.address("frames").getPort())).isEmpty();
      probe.next();

      send(lan, box, tank());
      send(lan, box, event(Pdu.FIRE, 99));
      List<String> frame = probe.frameWith("pdu");
      while (today.picture().size() == 0) {
        today.next();
      }
      assertThat(frame)
          .contains("pdu " + HexFormat.of().formatHex(event(Pdu.FIRE, 99)))
          .anyMatch(line -> line.startsWith("entity 1 2:3:4 TANK-ELEVEN "))
          .contains(Probe.linesOf(today.picture()).get(0));

      send(lan, box, state(EntityStatePdu.DEACTIVATED));
      assertThat(probe.frameWith("removed")).contains("removed 1 2:3:4 1");

      assertThat(probe.ask("request", 30_000)).containsExactly("1");
      assertThat(probe.frameWith("frame 1 ")).hasSize(1);

      byte[] own = event(Pdu.DETONATION, 104);
      assertThat(probe.ask("send", HexFormat.of().formatHex(own))).isEmpty();
      DatagramPacket heard = new DatagramPacket(new byte[1500], 1500);
      lan.receive(heard);
      assertThat(Arrays.copyOf(heard.getData(), heard.getLength())).isEqualTo(own);
    }
  }

  /** It stands still, so that every frame has the same line for it, and its fields all differ. */
  private static byte[] tank() {
    byte[] pdu = Arrays.copyOf(state(0x20), EntityStatePdu.recordOffset(1));
    Pdu.putHeader(pdu, 0, 7, 1, Pdu.ENTITY_STATE, 1, pdu.length);
    Marking.put(pdu, EntityStatePdu.MARKING, "TANK-ELEVEN");
    pdu[EntityStatePdu.FORCE] = 2;
    pdu[EntityStatePdu.RECORD_COUNT] = 1;
    Bytes.putI64(pdu, EntityStatePdu.TYPE, EntityType.of(1, 1, 225, 2, 3, 4, 5));
    Bytes.putI64(pdu, EntityStatePdu.ALTERNATIVE_TYPE, EntityType.of(1, 1, 222, 6, 7, 8, 9));
    Bytes.putI32(pdu, EntityStatePdu.CAPABILITIES, 3);
    EntityStatePdu.putVector(pdu, EntityStatePdu.ORIENTATION, 0.5f, 0.25f, -1);
    VariableRecord.putArticulated(pdu, EntityStatePdu.recordOffset(0), 4107, 0.75f);
    return pdu;
  }

  private static ProcessBuilder javaHostWith(String classPath) {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            javaHost + File.pathSeparator + classPath,
            "JavaProbe")
        .redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  private static void compile(Path sources, String classPath, Path into) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-encoding", "UTF-8", "-cp", classPath, "-d", into.toString()));
    try (Stream<Path> files = Files.list(sources)) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    }
    StringWriter complaints = new StringWriter();
    PrintWriter out = new PrintWriter(complaints, true);
    int exit =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    assertThat(exit).as(complaints.toString()).isZero();
  }
}
