package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Rig.Audit.class)
class MistakesTest {
  private final Rig rig = new Rig();

  private static Arguments making(String words, Consumer<Newcomer> mistake) {
    return Arguments.of(words, Newcomer.pdu(mistake));
  }

  private static Consumer<Newcomer> doubles(int version) {
    return sender -> {
      sender.version = version;
      sender.parts = new double[] {0.7};
      sender.partsAsDoubles = true;
    };
  }

  private static Consumer<Newcomer> withParts(int count) {
    return sender -> sender.parts = new double[count];
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        making("little-endian", Newcomer::littleEndian),
        making("little-endian", withParts(2).andThen(Newcomer::littleEndian)),
        // Its length of 256 reads as 1.
        making("little-endian", withParts(7).andThen(Newcomer::littleEndian)),
        making("little-endian", sender -> sender.floatOrder = ByteOrder.LITTLE_ENDIAN),
        making(
            "little-endian",
            sender -> {
              // Backwards, these are tiny and so are taken.
              sender.floatOrder = ByteOrder.LITTLE_ENDIAN;
              sender.at(6_378_137, 0, 0);
              sender.orientation = new float[3];
            }),
        making("degrees in the ECEF fields", sender -> sender.at(36.6, -121.9, 0)),
        making("degrees in the ECEF fields", sender -> sender.at(151.2, -33.9, 30_000)),
        making("a location deep inside the earth", sender -> sender.at(5000, 12_000, 300)),
        making("a location deep inside the earth", sender -> sender.at(-2707.4, -4353.6, 3781.4)),
        making("angles of over a full turn", sender -> sender.orientation[0] = 270),
        making("length 0", sender -> sender.lengthField = 0),
        making(
            "length 0",
            sender -> {
              sender.lengthField = 0;
              sender.location[0] = Double.NaN;
            }),
        making("a wrong length field", sender -> sender.lengthField = 144 * 8),
        making("a wrong length field", withParts(2).andThen(sender -> sender.lengthField = 144)),
        making("parts as doubles", doubles(6)),
        making("parts as doubles", doubles(7)),
        making("version 1 to 3", sender -> sender.version = 1));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("mistakes")
  void oneSuchPduPutsItsSenderFirstWithThatMistakeAlone(String words, byte[] pdu) {
    for (int tick = 0; tick < 50; tick++) {
      for (int site = 1; site <= 12; site++) {
        rig.lan(tick, State.of(site + ":1:1"));
      }
    }
    rig.lan(50, pdu);

    assertThat(rig.status("sender.1.id")).isEqualTo("42:7");
    assertThat((String) rig.status("sender.1.mistakes")).startsWith(words).doesNotContain(";");
    assertThat(rig.status("sender.2.mistakes")).isEqualTo("");
  }

  @Test
  void aLittleEndianSenderIsExplainedUnderTheIdThatItMeant() {
    byte[] pdu = Newcomer.pdu(Newcomer::littleEndian);
    rig.lan(0, State.join(pdu, pdu));

    assertThat(rig.why("42:7:9")).contains("NEWBIE", "little-endian");
    assertThat(rig.log).singleElement().asString().contains("10.0.0.1:3000", "little-endian");
    assertThat(rig.status("sender.1.worst_entity")).isEqualTo("42:7:9");
  }

  @Test
  void littleEndianIsSeenWithNoLengthToShowIt() {
    rig.lan(
        0,
        Newcomer.pdu(
            sender -> {
              sender.littleEndian();
              sender.lengthField = 0;
            }));
    assertThat((String) rig.status("sender.1.mistakes")).contains("little-endian");
  }

  @Test
  void aMistakeIsFoundAfterAFirstStateWithNoPlaceAndForgivenOnceMended() {
    rig.lan(0, Newcomer.pdu(sender -> sender.at(0, 0, 0)));
    assertThat(rig.status("sender.1.mistakes")).isEqualTo("");
    rig.lan(5, Newcomer.pdu(sender -> sender.at(51.5, -0.12, 100)));
    assertThat(rig.why("newbie")).contains("mistakes of its sender: degrees");

    for (int second = 10; second <= 130; second += 5) {
      rig.lan(second, Newcomer.pdu(sender -> {}));
    }
    assertThat(rig.status("sender.1.mistakes")).isEqualTo("");
  }

  @Test
  void ofTwoProgramsWithOneIdTheOneAtFaultIsNamed() {
    rig.lan(0, Newcomer.pdu(Newcomer::littleEndian), Endpoint.of(0x0A00_0009, 4000));
    rig.lan(1, Newcomer.pdu(sender -> {}));
    assertThat((String) rig.status("sender.1.mistakes")).endsWith("from 10.0.0.9:4000");
  }

  @Test
  void noSoundStateIsAccusedFromTheSeaFloorToTheMoonNorOneThatIsCutShort() {
    Random random = new Random(14);
    for (int i = 0; i < 20_000; i++) {
      double radiusM = 6_345_000 * Math.pow(60, Math.pow(random.nextDouble(), 3));
      double latitude = Math.asin(random.nextDouble(-1, 1));
      double longitude = random.nextDouble(2 * Math.PI);
      byte[] pdu =
          Newcomer.pdu(
              sender -> {
                sender.at(
                    radiusM * Math.cos(latitude) * Math.cos(longitude),
                    radiusM * Math.cos(latitude) * Math.sin(longitude),
                    radiusM * Math.sin(latitude));
                sender.orientation[0] = (float) longitude;
                sender.parts = random.doubles(random.nextInt(9), -7, 7).toArray();
              });
      // Each is a new entity, and so is looked at.
      ByteBuffer.wrap(pdu).putShort(16, (short) i);
      rig.lan(0, pdu);
      rig.lan(0, Arrays.copyOf(pdu, random.nextInt(pdu.length)));
    }
    assertThat(rig.count(CoreFigure.ENTITIES_CREATED)).isEqualTo(20_000);
    assertThat(rig.scorecard(10)).hasSize(2).allMatch(row -> row.get("mistakes").equals(""));
  }

  @Test
  void noiseIsCountedAgainstItsAddressWithNoGuessAtACause() {
    Random random = new Random(14);
    for (int i = 0; i < 20_000; i++) {
      byte[] noise = new byte[random.nextInt(300)];
      random.nextBytes(noise);
      rig.lan(0, noise);
    }
    assertThat(rig.status("sender.1.id")).isEqualTo("10.0.0.1");
    assertThat(rig.scorecard(5000)).extracting(row -> row.get("mistakes")).containsOnly("");
  }
}
