package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What hosts get from senders whose libraries depart from the standard. */
@ExtendWith(Rig.Audit.class)
class QuirksTest {
  private final Rig rig = Rig.withDisHost(set -> set.heartbeatNanos = Nanos.SECOND);

  private static byte[] withoutLength(byte[] pdu) {
    byte[] copy = pdu.clone();
    Pdu.putLength(copy, 0, 0);
    return copy;
  }

  private static byte[] doublePart(int type, double value) {
    return ByteBuffer.allocate(16).putInt(4, type).putDouble(8, value).array();
  }

  private void assertHostsGot(byte[]... pdus) {
    rig.at(0.5);
    assertThat(rig.framePdus).containsExactly(pdus);
    assertThat(rig.sent(sent -> !sent.isState()))
        .extracting(sent -> sent.bytes)
        .containsExactlyInAnyOrder(pdus);
  }

  /** Each real sample is sent with length 0: alone, in a whole buffer, and twice in a bundle. */
  @Test
  void realPdusGetTheLengthThatTheirSendersGaveThem() throws IOException {
    int laidOut = 0;
    try (Stream<Path> files = Files.list(Needs.shared("captures/pdus"))) {
      for (Path file : files.toList()) {
        byte[] sample = Files.readAllBytes(file);
        byte[] pdu = Arrays.copyOf(sample, Pdu.length(sample, 0));
        int type = Pdu.type(pdu, 0);
        if (Pdu.isEntityState(type)) {
          continue;
        }
        Rig alone = new Rig();
        alone.lan(0, withoutLength(pdu));
        alone.at(0.05);
        assertThat(alone.framePdus).as(file.toString()).containsExactly(pdu);
        alone.finish();
        if (Set.of(2, 3, 19, 20, 23, 25, 26, 27).contains(type)) {
          laidOut++;
          Rig padded = new Rig();
          padded.lan(0, Arrays.copyOf(withoutLength(pdu), 1500));
          padded.lan(0, State.join(withoutLength(pdu), withoutLength(pdu)));
          padded.at(0.05);
          assertThat(padded.framePdus).as(file.toString()).containsExactly(pdu, pdu, pdu);
          padded.finish();
        }
      }
    }
    assertThat(laidOut).isGreaterThan(15);
  }

  @Test
  void aBundleAndACoupledPairWithNoLengthsAreTakenApart() {
    byte[] fire = State.other(Pdu.FIRE, 96, "1:1:1");
    byte[] attribute = State.other(Pdu.ATTRIBUTE, 40, "1:1:1");
    byte[] state = State.of(1).coupled().part(4107, 0.25).bytes();
    rig.lan(0, State.join(withoutLength(fire), withoutLength(state), withoutLength(attribute)));
    assertThat(rig.only(0.05).parts).hasSize(1);
    assertThat(rig.framePdus).containsExactly(fire, attribute);
    assertThat(rig.sent(sent -> Pdu.isCoupled(sent.bytes, 0)))
        .singleElement()
        .matches(sent -> Pdu.length(sent.bytes, 160) == 40);
    assertThat(rig.count(CoreFigure.PDUS_ZERO_LENGTH)).isEqualTo(3);
  }

  @Test
  void aHostsOwnPduGoesToTheLanAsItCameAndToOtherHostsWithItsLength() {
    byte[] fire = State.other(Pdu.FIRE, 96, "5:5:5");
    rig.fromDisHost(0, withoutLength(fire));
    rig.lan(0.01, withoutLength(fire));
    rig.at(0.05);
    assertThat(rig.toLan).extracting(sent -> sent.bytes).containsExactly(withoutLength(fire));
    assertThat(rig.framePdus).containsExactly(fire);
  }

  @Test
  void aPduThatIsShorterThanItsOwnCountsIsNotGivenALength() {
    byte[] signal = withoutLength(State.other(Pdu.SIGNAL, 100));
    Bytes.putU16(signal, 28, 8 * 160);
    rig.lan(0, signal);
    rig.lan(0, withoutLength(State.other(Pdu.FIRE, 95)));
    assertHostsGot();
    assertThat(rig.count(CoreFigure.MALFORMED_CUT_SHORT)).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void anEarlyVersionIsPassedOnUnread(int version) {
    byte[] stop = State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "1:1:1");
    stop[0] = (byte) version;
    rig.lan(0, State.of(1));
    rig.lan(0, stop);
    assertHostsGot(stop);
    assertThat(rig.only(1).held).isFalse();
  }

  @Test
  void aHostOnTheSendersLibraryReadsItsDoubles() {
    rig.lan(0, State.of(1).record(doublePart(4107, 0.7)).record(doublePart(4108, 0.1)));
    assertThat(rig.only(5).parts.get(0).value).isCloseTo(1.2f, within(1e-6f));
    assertThat(rig.toDisHost)
        .hasSizeGreaterThan(4)
        .allSatisfy(
            sent -> {
              assertThat(Bytes.f64(sent.bytes, 152)).isCloseTo(0.7 + 0.1 * sent.atS, within(1e-6));
              assertThat(Bytes.f64(sent.bytes, 168)).isEqualTo(0.1);
            });
  }

  @Test
  void roundDoublesReachADisHostUnchangedUntilTheSenderHasShownItsFormat() {
    State round = State.of(1).record(doublePart(4107, 0.5)).record(doublePart(4108, 0.25));
    rig.lan(0, round);
    rig.at(3);
    assertThat(rig.toDisHost)
        .hasSizeGreaterThan(2)
        .allMatch(sent -> Bytes.f64(sent.bytes, 152) == 0.5);
    rig.lan(3, State.of(2).record(doublePart(4107, 0.3)));
    rig.lan(3, round);
    assertThat(rig.at(5).entities().get(0).parts.get(0).value).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"7, 1.2, 305419896", "6, 1.2, -858993460", "6, 0.3, 305419896", "6, 0, 305419896"})
  void rubbishInThePaddingOfAFloatIsNotTakenForADouble(int version, float value, int padding) {
    byte[] part =
        ByteBuffer.allocate(16).putInt(4, 4107).putFloat(8, value).putInt(12, padding).array();
    rig.lan(0, State.of(1).version(version).record(part));
    assertThat(rig.only(1).parts.get(0).value).isEqualTo(value);
  }
}
