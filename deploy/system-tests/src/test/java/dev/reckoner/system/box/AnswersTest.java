package dev.reckoner.system.box;

import static dev.reckoner.system.box.LiveBoxTest.reckoner;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code status}, {@code entities}, {@code why} and {@code top}, against a real box. */
@Timeout(180)
class AnswersTest {
  private static final String SETTINGS =
      BoxProcess.LOOPBACK + "name = 'tower'\nworld.heartbeat_s = 600\n";

  private static BoxProcess box;
  private static DatagramSocket socket;
  private static String config;

  @TempDir Path folder;

  @BeforeAll
  static void startABox() throws IOException {
    socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    box =
        BoxProcess.start(
            SETTINGS
                + "dis_host = [{ name = 'cockpit', listen = '127.0.0.1:0', send_to = '127.0.0.1:"
                + socket.getLocalPort()
                + "', max_packets_per_second = 750, interest = { forces = [1], range_m = 5000 } }]");
    config = "--config=" + box.configFile();
    for (State state :
        List.of(
            State.of(10).marking("Viper2").force(2),
            State.of(9).marking("VIPER1").part(4107, 0.5),
            State.of("4:2:1").marking("NEWBIE").at(36.6, -121.9, 100))) {
      byte[] pdu = state.bytes();
      socket.send(new DatagramPacket(pdu, pdu.length, box.address("lan")));
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> box.status().get("alarms").toString().contains("no_ownship"));
  }

  @AfterAll
  static void stopIt() throws IOException {
    socket.close();
    box.close();
  }

  private static List<JsonNode> jsonLines(String... arguments) throws IOException {
    String output = reckoner(arguments);
    assertThat(output).startsWith("0 ");
    List<JsonNode> lines = new ArrayList<>();
    for (String line : output.substring(2).lines().toList()) {
      lines.add(new ObjectMapper().readTree(line));
    }
    return lines;
  }

  @Test
  void statusLeadsWithWhatIsWrongAndAllHasEveryFigure() throws IOException {
    List<String> screen = reckoner("status", config).substring(2).lines().toList();
    assertThat(screen).hasSizeLessThan(24).allMatch(line -> line.length() <= 80);
    assertThat(screen.subList(1, screen.indexOf("")))
        .anyMatch(line -> line.matches("Sender 4:2 at 127.0.0.1:\\d+: degrees.*"))
        .anyMatch(line -> line.startsWith("Warning no_ownship: host cockpit: "));

    assertThat(
            reckoner("status", "--all", config)
                .substring(2)
                .lines()
                .map(line -> line.split(" ", 2)[0]))
        .containsExactlyInAnyOrderElementsOf(box.status().keySet());
  }

  @Test
  void entitiesAreListedInOrderWithAPicturesKeys() throws IOException {
    List<JsonNode> vipers = jsonLines("entities", "viper*", "--json", config);
    assertThat(vipers).extracting(row -> row.get("id").asText()).containsExactly("1:1:9", "1:1:10");
    JsonNode viper = vipers.get(0);
    assertThat(viper.fieldNames())
        .toIterable()
        .contains("exercise", "marking", "type", "force", "appearance", "velocity", "orientation");
    assertThat(viper.get("position")).hasToString("[6378137.0,0.0,0.0]");
    assertThat(viper.get("parts")).hasToString("[{\"type\":4107,\"value\":0.5}]");
    assertThat(viper.get("owner").asText()).isEqualTo("127.0.0.1:" + socket.getLocalPort());
    assertThat(viper.get("hosts")).hasToString("[\"cockpit\"]");
    assertThat(vipers.get(1).at("/withheld/cockpit").asText()).isEqualTo("filtered by forces");

    assertThat(reckoner("entities", "1:*:9", config))
        .hasLineCount(2)
        .containsPattern("1:1:9 +1 +VIPER1 .* 0.000000 +0.000000 .* cockpit");
    assertThat(reckoner("entities", "ship*", "--json", config)).isEqualTo("0 ");
    assertThat(reckoner("why", "*PER*", config)).contains("VIPER1", "Viper2");
    assertThat(reckoner("why", "*a".repeat(501), config)).startsWith("1 ").contains("1000 bytes");
  }

  @Test
  void withNoTerminalTopPrintsItsScreensAndEnds() throws IOException {
    assertThat(reckoner("top", config))
        .containsOnlyOnce("tower: ")
        .contains("Entity State", "% of 750")
        .doesNotContain("\u001b");
    assertThat(jsonLines("top", "--json", "--count=3", "--interval=0.1", config))
        .hasSize(3)
        .allMatch(screen -> screen.at("/senders/0/id").asText().equals("1:1"))
        .allMatch(screen -> screen.at("/pdu_types/0/pdus").asInt() == 3)
        .allMatch(screen -> screen.at("/hosts/0/max_packets_per_second").asInt() == 750);
  }

  private Tmux top(String configOption) throws IOException {
    return new Tmux(
        folder,
        80,
        24,
        Jvm.command(
                Jvm.boxOptions(List.of()), Reckoner.class, "top", "--interval=0.2", configOption)
            .command());
  }

  private static void awaitScreen(Tmux terminal, Consumer<String> check) {
    await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> check.accept(terminal.screen()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"q", "C-c"})
  void topFitsItsTerminalAndLeavesItAsItWas(String key) throws IOException {
    try (Tmux terminal = top(config)) {
      awaitScreen(
          terminal,
          screen -> assertThat(screen).startsWith("tower: ").contains("Entity State", "% of 750"));
      terminal.run("resize-window", "-x", "30", "-y", "8");
      awaitScreen(
          terminal,
          screen -> assertThat(screen).startsWith("tower: ").contains("\nSender  Ex", "...\n"));

      terminal.run("send-keys", key);
      awaitScreen(
          terminal,
          screen -> assertThat(screen).isEqualToIgnoringWhitespace("before exit 0, modes kept"));
      assertThat(terminal.run("display-message", "-p", "#{cursor_flag}")).startsWith("1");
    }
  }

  @Test
  void topWaitsForABoxThatRestarts() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("admin"), box.adminSocket());
    Path file = Files.writeString(folder.resolve("box.toml"), "admin.socket = '" + link + "'");
    try (Tmux terminal = top("--config=" + file)) {
      awaitScreen(terminal, screen -> assertThat(screen).contains("Entities 3;"));
      Files.delete(link);
      awaitScreen(
          terminal,
          screen ->
              assertThat(screen).startsWith("Waiting for the box").doesNotContain("Entities"));
      try (BoxProcess next = BoxProcess.start(SETTINGS)) {
        Files.createSymbolicLink(link, next.adminSocket());
        awaitScreen(
            terminal,
            screen -> assertThat(screen).contains("Entities 0;").doesNotContain("Waiting"));
      }
    }
  }
}
