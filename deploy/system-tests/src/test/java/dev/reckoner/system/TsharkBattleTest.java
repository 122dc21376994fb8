package dev.reckoner.system;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.sim.report.Console;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An independent decoder reads the generated radios, radars, IFF, data and salvos. */
class TsharkBattleTest {
  private static final String TYPE = "dis.pdu_type";
  private static final String TIME = "frame.time_relative";
  private static final String APPLICATION = "dis.entity_id_application";
  private static final String ENTITY = "dis.entity_id_entity";
  private static final List<String> FIELDS =
      List.of(
          TYPE,
          TIME,
          APPLICATION,
          ENTITY,
          "_ws.expert",
          "_ws.malformed",
          "data",
          "dis.radio.radio_id",
          "dis.radio.transmit_state",
          "dis.radio.frequency",
          "dis.radio.encoding_class",
          "dis.radio.sample_rate",
          "dis.radio.num_of_samples",
          "dis.radio.data_length",
          "dis.em.beam.id_number",
          "dis.electromagnetic.emission.beam.function",
          "dis.track_jam.num_targ",
          "dis.iff.system_type",
          "dis.iff.system_status.system_onoff",
          "dis.request_id");

  private record Decoded(List<String> values) {
    String get(String field) {
      return values.get(FIELDS.indexOf(field));
    }

    String get(String first, String... more) {
      return Stream.concat(Stream.of(first), Stream.of(more))
          .map(this::get)
          .collect(Collectors.joining(" "));
    }

    double timeS() {
      return Double.parseDouble(get(TIME));
    }

    boolean isFor(String application, String entity) {
      return get(APPLICATION).endsWith("," + application) && get(ENTITY).endsWith("," + entity);
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {6, 7})
  void tsharkFindsWhatWasAskedFor(int version) throws Exception {
    Path capture = folder.resolve("battle.pcap");
    int sent =
        Console.run(
                "traffic --entities 20 --mix truck --seconds 61 --radio-nets 3 --talk-percent 50 --radars 10"
                    + " --transponders 5 --data-per-second 10 --salvo-rounds 40 --salvo-every 25"
                    + " --ownship 1:77:88 --json --dis-version "
                    + version
                    + " --out",
                capture)
            .json()
            .get("pdus")
            .asInt();
    List<Decoded> pdus =
        Tshark.fields(capture, FIELDS).stream()
            .map(line -> new Decoded(List.of(line.split("\t", -1))))
            .toList();
    Map<String, List<Decoded>> byType = pdus.stream().collect(groupingBy(pdu -> pdu.get(TYPE)));

    assertThat(pdus).hasSize(sent).isSortedAccordingTo(Comparator.comparingDouble(Decoded::timeS));
    assertThat(pdus)
        .extracting(pdu -> pdu.get("_ws.expert", "_ws.malformed", "data").strip())
        .containsOnly("");
    assertThat(byType).containsOnlyKeys("1", "2", "3", "20", "23", "25", "26", "28");
    assertThat(byType.get("2")).hasSize(2 * 40);
    assertThat(byType.get("3")).hasSize(2 * 40);
    assertThat(byType.get("28"))
        .hasSize(5 * 6)
        .extracting(pdu -> pdu.get("dis.iff.system_type", "dis.iff.system_status.system_onoff"))
        .containsOnly("1 1");
    checkVoice(pdus);
    checkRadars(byType.get("23"), version);
    checkData(byType.get("20"));
  }

  private static void checkVoice(List<Decoded> pdus) {
    Map<String, String> speakerByFrequency = new HashMap<>();
    Map<String, Double> lastPacketS = new HashMap<>();
    Set<String> frequencies = new HashSet<>();
    int packets = 0;
    for (Decoded pdu : pdus) {
      String radio = pdu.get(APPLICATION, ENTITY, "dis.radio.radio_id");
      String frequency = pdu.get("dis.radio.frequency");
      if (pdu.get(TYPE).equals("26")) {
        packets++;
        assertThat(speakerByFrequency).as("keyed before it speaks").containsValue(radio);
        assertThat(
                pdu.get(
                    "dis.radio.encoding_class",
                    "dis.radio.sample_rate",
                    "dis.radio.num_of_samples",
                    "dis.radio.data_length"))
            .isEqualTo("0 8000 160 1280");
        assertThat(pdu.timeS() - lastPacketS.put(radio, pdu.timeS())).isCloseTo(0.02, within(1e-5));
      } else if (pdu.get("dis.radio.transmit_state").equals("2")) {
        frequencies.add(frequency);
        assertThat(speakerByFrequency.put(frequency, radio)).as("one at a time").isIn(null, radio);
        lastPacketS.putIfAbsent(radio, pdu.timeS());
      } else if (speakerByFrequency.remove(frequency, radio)) {
        lastPacketS.remove(radio);
      }
    }
    assertThat(frequencies).containsExactlyInAnyOrder("251000000", "252000000", "253000000");
    assertThat(packets / (3 * 60 * 50.0)).as("the share of talk").isBetween(0.35, 0.65);
  }

  private static void checkRadars(List<Decoded> emissions, int version) {
    Set<String> searching = Set.of("1 1 0", "1,2 1,4 0,1");
    Set<String> partial = version == 7 ? Set.of("2 4 1", "2 4 0") : Set.of();
    assertThat(emissions)
        .extracting(
            pdu ->
                pdu.get(
                    "dis.em.beam.id_number",
                    "dis.electromagnetic.emission.beam.function",
                    "dis.track_jam.num_targ"))
        .hasSameElementsAs(Stream.concat(searching.stream(), partial.stream()).toList());
    assertThat(emissions).anyMatch(pdu -> pdu.isFor("77", "88"));
  }

  private static void checkData(List<Decoded> data) {
    assertThat(data).hasSizeBetween(520, 680);
    assertThat(data).filteredOn(pdu -> pdu.isFor("77", "88")).hasSizeBetween(240, 360);
    assertThat(data)
        .extracting(pdu -> Integer.valueOf(pdu.get("dis.request_id")))
        .isEqualTo(IntStream.rangeClosed(1, data.size()).boxed().toList());
  }
}
