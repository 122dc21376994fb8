package dev.reckoner.sim.check.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.recording.RecordingWriter;
import dev.reckoner.recording.WhenFull;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

final class VerifyCommandTest {
  private static final String TRAFFIC = "traffic = {entities = 120, seconds = 40}\n";
  private static final String COCKPIT =
      "box.dis_host = [{name = 'cockpit', listen = '127.0.0.1:0', send_to = '127.0.0.1:3002'%s}]\n";
  private static final String BROKER = "box.mqtt.broker = 'tcp://127.0.0.1:1883'";
  private static final String OUTAGE = "fault = [{kind = 'outage', sender = '1:2', from_s = 10}]";
  private static final String JITTER = "fault = [{kind = 'jitter', delay_ms = 2000}]";

  @TempDir Path folder;

  private Console verify(String scenario, Object... more) throws IOException {
    Path file = Files.writeString(folder.resolve("test.toml"), scenario);
    return Console.run("verify", Stream.concat(Stream.of(file), Stream.of(more)).toArray());
  }

  /** What a scenario has beside its traffic when it meets an expectation, and when it does not. */
  private record Case(String expectation, String sound, String broken, String found) {}

  private static String cockpit(String settings) {
    return COCKPIT.formatted(settings);
  }

  private static Case atHost(
      String host, String expectation, String sound, String broken, String found) {
    return new Case(
        "measure_from_s = 3\nexpect = [{host = '" + host + "', " + expectation + "}]",
        sound,
        broken,
        found);
  }

  private static Case capped(String expectation, int soundCap, int brokenCap, String found) {
    return atHost(
        "cockpit",
        expectation,
        cockpit(", max_packets_per_second = " + soundCap),
        cockpit(", max_packets_per_second = " + brokenCap),
        found);
  }

  static Stream<Case> cases() {
    String stall = "fault = [{kind = 'host_stall', from_s = 5, until_s = %d}]";
    return Stream.of(
        capped("max_packets_per_second = 60", 60, 70, "(6[1-9]|70)"),
        capped("min_events_percent = 100", 60, 1, "\\d+ of \\d+"),
        capped("max_event_delay_ms = 50", 500, 3, "[\\d.]+"),
        capped("min_entities_percent = 99", 500, 10, "[\\d.]+"),
        capped("max_mean_error_m = 1", 500, 40, "[\\d.]+"),
        capped("max_p99_error_m = 3", 500, 40, "[\\d.]+"),
        atHost(
            "frames",
            "max_cable_packets_per_second = 30",
            "box.frames.rate_hz = 2",
            "box.frames.rate_hz = 29",
            "[3-9]\\d"),
        atHost("frames", "max_error_m = 3", "", JITTER, "[\\d.]+"),
        atHost(
            "frames",
            "min_events_percent = 100",
            stall.formatted(30),
            stall.formatted(36),
            "\\d+ of \\d+"),
        atHost("frames", "max_late_frames_percent = 1", "", stall.formatted(6), "2\\.3\\d+"),
        atHost(
            "frames",
            "timeout_s = 12",
            OUTAGE,
            OUTAGE + "\nbox.world.timeout_multiplier = 2.2",
            ".* [1-9]\\d+ early, 0 late; 1:2:\\d+ went at .*"),
        atHost(
            "frames",
            "timeout_s = 12",
            OUTAGE,
            OUTAGE + "\nbox.world.timeout_multiplier = 2.6",
            ".* 0 early, [1-9]\\d+ late; 1:2:\\d+ went at .*"),
        atHost(
            "cockpit",
            "timeout_s = 12",
            cockpit("") + OUTAGE,
            cockpit("") + OUTAGE + "\nbox.world.heartbeat_s = 60",
            ".* late; 1:2:\\d+ was still there at 42.*"),
        atHost(
            "cockpit",
            "timeout_s = 12",
            cockpit(", interest = {nearest = 10, ownship = '1:1:1'}"),
            cockpit(", max_packets_per_second = 20, interest.ownship = '1:1:1'"),
            ".* [1-9]\\d* early.*"),
        new Case("expect_telemetry = [{}]", BROKER, "", ".*no mqtt.broker"),
        new Case(
            "expect_telemetry = [{key = 'pdus_malformed', max = 0}]\n" + BROKER,
            "",
            "fault = [{kind = 'truncation', percent = 1}]",
            "\\d+"),
        new Case(
            "expect_telemetry = [{key = 'entities_timed_out', min = 1}]\n" + BROKER,
            OUTAGE,
            "",
            "0"),
        new Case(
            "expect_telemetry = [{key = 'host.cockpit.packets', min = 0}]\n" + BROKER,
            cockpit(""),
            "",
            "no message had this figure"),
        new Case(
            BROKER,
            "expect_telemetry = [{max_gap_s = 1}]",
            "expect_telemetry = [{max_gap_s = 0.9}]",
            "4\\d messages, at most 1 s apart"),
        atHost(
            "frames",
            "min_events_percent = 100",
            "",
            "box.lan.exercises = [2]",
            "the traffic had no events for this host"),
        atHost(
            "frames",
            "max_error_m = 3",
            "",
            "box.frames.interest.sites = [2]",
            "the host had no entity to measure"),
        atHost(
            "frames",
            "timeout_s = 12",
            "",
            "box.frames.interest.sites = [2]",
            "the host had no entity"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachKindOfExpectationCanPassAndCanFail(Case test) throws IOException {
    Console sound = verify(TRAFFIC + test.expectation + "\n" + test.sound, "--json");
    assertThat(sound.exit()).as(sound.out() + sound.err()).isZero();
    assertThat(sound.json().get("result").asText()).isEqualTo("PASS");

    Console broken = verify(TRAFFIC + test.expectation + "\n" + test.broken, "--json");
    assertThat(broken.exit()).as(broken.out()).isEqualTo(1);
    JsonNode outcome = new Console(0, broken.out(), broken.err()).json();
    assertThat(outcome.get("result").asText()).isEqualTo("FAIL");
    assertThat(outcome.get("found").asText()).matches(test.found);
  }

  static List<Path> shipped() throws IOException {
    try (Stream<Path> files = Files.list(Needs.ROOT.resolve("host-sim/scenarios/verify"))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("shipped")
  void shippedScenariosPass(Path file) {
    Console run = Console.run("verify", file);
    assertThat(run.exit()).as(run.out() + run.err()).isZero();
    assertThat(run.out()).contains(" 0 failed").doesNotContain("Note:");
  }

  @Test
  void aSeedRepeatsItsRun() throws IOException {
    String scenario = TRAFFIC + JITTER + "\nexpect = [{max_mean_error_m = 1e6}]";
    assertThat(verify(scenario, "--json").json())
        .isEqualTo(verify(scenario, "--json", "--seed=1").json());
    assertThat(verify(scenario, "--json").json().get("value"))
        .isNotEqualTo(verify(scenario, "--json", "--seed=2").json().get("value"));
  }

  @Test
  void aCaptureBesideTheScenarioRunsToItsTimeoutsWithAnotherConfiguration() throws IOException {
    Console.run(
            "traffic --entities 20 --mix transport --seconds 10 --json --out",
            folder.resolve("x.pcap"))
        .json();
    Path config = Files.writeString(folder.resolve("mine.toml"), "world.heartbeat_s = 10");
    String scenario =
        "config = 'absent.toml'\nsettle_s = 30\ntraffic.capture = 'x.pcap'\nexpect = [{timeout_s = 24}]";
    assertThat(verify(scenario, "--json", "--config", config).json().get("found").asText())
        .isEqualTo("20 removals on time, 0 early, 0 late");
  }

  @Test
  void aRecordingsFolderServesAsACapture() throws IOException {
    byte[] pdu = State.of(1).bytes();
    try (RecordingWriter writer = new RecordingWriter(folder, "box", 1 << 20, WhenFull.STOP)) {
      writer.write(0, 1, 2, pdu, 0, pdu.length);
    }
    String scenario = "settle_s = 15\ntraffic.capture = '.'\nexpect = [{timeout_s = 12}]";
    assertThat(verify(scenario, "--json").json().get("found").asText()).startsWith("1 removal");
  }

  @Test
  void aFaultThatStrikesNothingIsPointedOut() throws IOException {
    assertThat(
            verify(
                    TRAFFIC
                        + "fault = [{kind = 'outage', sender = '9:9'}]\nexpect = [{timeout_s = 12}]")
                .out())
        .contains("struck no datagram");
  }

  @Test
  void reportsCountEachResultAndKeepNamesAsText() throws Exception {
    Path xml = folder.resolve("junit.xml");
    Path html = folder.resolve("report.html");
    Console run =
        verify(
            "name = \"<b>&\\u0001\\uFFFF\"\n"
                + TRAFFIC
                + BROKER
                + "\nexpect = [{min_events_percent = 100, max_error_m = 0}]\nexpect_telemetry = [{key = 'cpu_percent', max = 50}]",
            "--junit",
            xml,
            "--html",
            html);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.out()).startsWith("FAIL <b>&").endsWith("1 passed, 1 failed, 1 skipped\n");
    Document junit =
        DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(xml.toFile());
    assertThat(
            XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                    "concat(//testsuite/@name, '|', //testsuite/@tests, //testsuite/@failures, //testsuite/@skipped, '|', //testcase[failure]/@name, '|', //testcase[skipped]/@name)",
                    junit))
        .isEqualTo("<b>& ?|311|frames: max_error_m = 0|(box): cpu_percent <= 50");
    assertThat(Files.readString(html)).contains("FAIL \\u003cb>").doesNotContain("<b>&");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "seed = 1 | expect: missing",
        "expect = [{max_eror_m = 1}] | test.toml:1: expect.max_eror_m: unknown key",
        "expect = [{host = 'cockpit', max_error_m = 1}] | expected one of frames",
        "expect = [{max_packets_per_second = 1}] | needs a [[dis_host]]",
        "expect = [{min_events_percent = 101}] | from 0 to 100",
        "expect_telemetry = [{key = 'entites', min = 1}] | expected the key of a number",
        "expect_telemetry = [{key = 'entities'}] | needs min or max",
        "fault = [{kind = 'loss'}] | fault.percent: missing",
        "fault = [{kind = 'outage', percent = 5}] | fault.percent: unknown key",
        "fault = [{kind = 'outage', from_s = 5, until_s = 5}] | later than from_s",
        "fault = [{kind = 'fire'}] | expected one of loss,",
        "traffic.capture = 'absent.pcap' | absent.pcap: no such file",
        "traffic.entities = 0 | traffic.entities: must be from 1",
        "box.frames.rate_hz = 0 | box.frames.rate_hz: must be from 1"
      })
  void aBadScenarioGetsOneLineThatNamesItsKey(String scenario, String words) throws IOException {
    assertThat(verify(scenario).refusal()).contains(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--junit=test.toml",
        "--junit=absent/x.xml",
        "--lan=127.0.0.1:3000",
        "--box=127.0.0.1:3000"
      })
  void aBadOptionIsRefusedBeforeTheRun(String option) throws IOException {
    assertThat(verify(TRAFFIC + "expect = [{timeout_s = 12}]", option).refusal())
        .contains(option.substring(0, option.indexOf('=')));
  }
}
