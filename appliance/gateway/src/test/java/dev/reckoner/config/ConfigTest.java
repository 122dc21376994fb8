package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.box.BoxSettings;
import dev.reckoner.input.BadInputException;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
  private static final String HOST =
      "[[dis_host]]\nname = 'a'\nlisten = '127.0.0.1:1'\nsend_to = '127.0.0.1:2'\n";

  @TempDir Path folder;

  @Test
  void theDefaultsSendNothingAndServeFramesOnlyLocally() {
    Config config = Config.load(null);
    assertThat(config.lan().sendTo()).isNull();
    assertThat(config.framePorts())
        .singleElement()
        .satisfies(port -> assertThat(port.listen()).hasToString("127.0.0.1:3100"));
    assertThat(config.box()).isEqualTo(BoxSettings.DEFAULT);
  }

  @Test
  void theManualsExamplesAreValidAndTheirEffectiveSettingsReadBackTheSame() throws IOException {
    List<String> examples =
        Pattern.compile("```toml\n(.*?)```", Pattern.DOTALL)
            .matcher(
                Files.readString(Needs.ROOT.resolve("docs/configuration.md"))
                    + Files.readString(Needs.ROOT.resolve("docs/filters.md")))
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      Config config = Config.parse(example);
      assertThat(Config.parse(config.effectiveToml()))
          .usingRecursiveComparison()
          .withEqualsForType(Listen::sameSocket, Listen.class)
          .withEqualsForType(Object::equals, InetSocketAddress.class)
          .isEqualTo(config);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[frames];rate_hs = 30 | :2: frames.rate_hs: unknown key",
        "[frame];rate_hz = 30 | :1: frame: unknown key",
        "[frames];rate_hz = 241 | :2: frames.rate_hz: must be from 1 to 240, not 241",
        "[frames];rate_hz = nan | :2: frames.rate_hz: must be from 1 to 240",
        "[frames];rate_hz = '60' | :2: frames.rate_hz: expected a number",
        "[frames];rate_hz = 60 Hz | :2: rate_hz: not valid TOML",
        "[frames];coordinates = 'local' | :1: frames.origin: must be set",
        "[lan];listen = '127.0.0.1' | :2: lan.listen: \"127.0.0.1\": expected an IPv4 address and a port",
        "[lan];listen = '127.0.0.1:70000' | :2: lan.listen:",
        "[lan];exercises = [256] | :2: lan.exercises: \"256\": must be from 0 to 255",
        "name = 'a/#' | :1: name: \"a/#\": expected up to 63 ASCII letters",
        "[dis_host];name = 'a' | :1: dis_host: expected tables, each headed [[dis_host]]",
        "[[dis_host]];name = 'a' | :1: dis_host.listen: missing",
        "HOSTHOST | :6: dis_host.name: the name a is taken",
        "HOSTmax_packets_per_second = 0 | :5: dis_host.max_packets_per_second: must be from 1",
        "HOSTmax_packets_per_second = 5;burst = 6 | :6: dis_host.burst: must be from 1 to 5",
        "HOSTinterest.entity_types = ['1:x'] | :5: dis_host.interest.entity_types: \"1:x\": field 2",
        "HOSTinterest.radio_bands_mhz = [250.9, 251.1] | :5: dis_host.interest.radio_bands_mhz: expected a list of lists of numbers, such as [[250.9, 251.1]]",
        "HOSTinterest.radio_bands_mhz = [['250', '251']] | :5: dis_host.interest.radio_bands_mhz: expected a list of lists",
        "HOSTinterest.radio_bands_mhz = [[251, 250]] | :5: dis_host.interest.radio_bands_mhz: [251, 250]: each band is [lowest, highest] in MHz",
        "HOSTinterest.radio_bands_mhz = [[251]] | :5: dis_host.interest.radio_bands_mhz: [251]: each band",
        "HOSTinterest.radio_bands_mhz = [[1, nan]] | :5: dis_host.interest.radio_bands_mhz: [1, NaN]: each band",
        "HOSTinterest.radio_bands_mhz = [[250e6, 251e6]] | :5: dis_host.interest.radio_bands_mhz: [250000000, 251000000]: each band",
        "HOSTinterest.addressees = ['9:0'] | :5: dis_host.interest.addressees: \"9:0\": expected site:application, each from 1",
        "HOSTinterest.threat_hold_s = 0 | :5: dis_host.interest.threat_hold_s: must be from 1 to 3600",
        "HOSTinterest.rnage_m = 5 | :5: dis_host.interest.rnage_m: unknown key",
        "lan.listen = [] | :1: lan.listen: the list is empty",
        "lan.listen = 3000 | :1: lan.listen: expected text in quotes, or a list",
        "lan.listen = [3000, 3002] | :1: lan.listen: \"3000\": expected an IPv4 address and a port",
        "lan.listen = ['0.0.0.0:1', '0.0.0.0:1'] | :1: lan.listen: 0.0.0.0:1 is used twice",
        "lan.multicast_ttl = 256 | :1: lan.multicast_ttl: must be from 0 to 255",
        "[[lan.route]];send_to = '127.0.0.1:1' | :1: lan.route.pdu_types: name the types to route",
        "[[lan.route]];pdu_types = ['voice'] | :2: lan.route.pdu_types: \"voice\": expected \"radio\", or",
        "[[lan.route]];pdu_types = [26] | :1: lan.route.send_to: missing",
        "[[lan.route]];pdu_types = ['radio'];send_to = '127.0.0.1:1';[[lan.route]];pdu_types = [26] | :5: lan.route.pdu_types: an earlier route has type 26",
        "HOST;from = '0.0.0.0' | :6: dis_host.from: \"0.0.0.0\": expected the host's own address",
        "HOST;[[dis_host]];name = 'b';listen = '127.0.0.1:1';send_to = '127.0.0.1:2' | :8: dis_host.listen: a shares this port",
        "HOST;[[dis_host]];name = 'b';listen = '127.0.0.1:1';send_to = '192.0.2.255:2' | :9: dis_host.send_to: hosts that share a port are told apart by address",
        "[[dis_host]];name = 'b';listen = '127.0.0.1:1';send_to = '127.0.0.1:1' | :4: dis_host.send_to: 127.0.0.1:1 is one of this box's own listeners; give the host's address. Two programs cannot both get unicast there, so for a host on this machine with a single port, set listen and send_to to \"127.255.255.255:1\"",
        "lan.listen = '127.0.0.1:2';HOST | :5: dis_host.send_to: 127.0.0.1:2 is one of this box's own listeners"
      })
  void aMistakeGetsItsFileLineKeyAndCause(String toml, String message) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("box.toml"), toml.replace(";", "\n").replace("HOST", HOST));
    assertThatThrownBy(() -> Config.load(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(file + message);
  }

  @Test
  void aFileFromNotepadReadsTheSameOrNamesItsEncoding() throws IOException {
    String text = "\uFEFF# caf\u00e9\r\n[frames]\r\nrate_hz = 30\r\n";
    Path file = Files.writeString(folder.resolve("box.toml"), text);
    assertThat(Config.load(file).box().rateHz()).isEqualTo(30);
    Files.writeString(file, text, StandardCharsets.UTF_16LE);
    assertThatThrownBy(() -> Config.load(file)).hasMessageContaining("not UTF-8");
  }
}
