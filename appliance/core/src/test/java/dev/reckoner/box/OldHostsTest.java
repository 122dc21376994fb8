package dev.reckoner.box;

import static dev.reckoner.box.Emits.emission;
import static dev.reckoner.box.Emits.off;
import static dev.reckoner.box.Emits.search;
import static dev.reckoner.box.Emits.transmitter;
import static dev.reckoner.box.Emits.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import dev.reckoner.translate.IdMap;
import dev.reckoner.translate.Translation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a host with a {@code dis_version} gets, and what becomes of its own PDUs when raised. */
@ExtendWith(Rig.Audit.class)
class OldHostsTest {
  private static final int STATUS = 10;

  private static Translation versions(int host, int lan) {
    return new Translation(host, lan, IdMap.NONE, List.of(), List.of());
  }

  private static Rig host(int version, int cap) {
    return Rig.withDisHost(
        set -> {
          set.translation = versions(version, 7);
          set.maxPacketsPerSecond = cap;
        });
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }

  private static byte[] got(int version, byte[] pdu) {
    Rig rig = host(version, 0);
    rig.lan(0, pdu);
    rig.at(0.1);
    assertThat(rig.toDisHost).hasSize(1);
    return rig.toDisHost.get(0).bytes;
  }

  private static byte[] raised(byte[] pdu) {
    Rig rig = host(6, 0);
    rig.fromDisHost(0, pdu);
    return rig.toLan.get(0).bytes;
  }

  private static byte[] withTail(byte[] pdu, String tail) {
    byte[] longer = State.join(pdu, hex(tail));
    Pdu.putLength(longer, 0, longer.length);
    return longer;
  }

  private static byte[] attribute() {
    return State.other(Pdu.ATTRIBUTE, 32, "1:1:0");
  }

  @Test
  void aShotThatItsLibraryLabelsVersionOneIsTranslatedLikeAnyOther() {
    byte[] shot = with(State.other(Pdu.DETONATION, 104, "1:1:1"), 0, 1);
    for (int version = 5; version <= 7; version++) {
      assertThat(got(version, shot)).isEqualTo(with(shot.clone(), 0, version));
    }
    assertThat(raised(shot)[0]).isEqualTo((byte) 7);

    byte[] trueDraft = with(State.other(Pdu.DETONATION, 88, "1:1:1"), 0, 1);
    Rig rig = host(6, 0);
    rig.lan(0, trueDraft);
    rig.at(0.1);
    assertThat(rig.toDisHost).isEmpty();
    assertThat(rig.count(HostFigure.PDUS_INEXPRESSIBLE)).isOne();
  }

  @ParameterizedTest
  @CsvSource({"5, 0", "6, 0", "7, 0", "5, 50", "6, 50", "7, 50"})
  void statesHeartbeatsCatchUpsAndRemovalsAllHaveTheHostsVersion(int version, int cap) {
    Rig rig = host(version, cap);
    rig.reconfigureDisHost(set -> set.disHost.pduTypes = Set.of(Pdu.FIRE));
    for (int from = 4; from <= 7; from++) {
      rig.lan(0, State.of(from).version(from).speed(1).put(STATUS, 0x06));
      rig.lan(0, with(transmitter("1:1:" + from, 1, 251), 0, from));
      rig.lan(0, with(emission("1:1:" + from, search(1)), 0, from));
    }
    rig.reconfigureDisHost(
        set -> {
          set.translation = versions(version, 0);
          set.maxPacketsPerSecond = cap;
        });
    rig.at(15);

    assertThat(rig.toDisHost).allMatch(sent -> sent.bytes[0] == version);
    assertThat(rig.sent(Rig.Sent::isRemoval)).hasSize(4);
    for (int type : new int[] {Pdu.ENTITY_STATE, Pdu.TRANSMITTER, Pdu.EMISSION}) {
      assertThat(rig.sent(sent -> sent.type() == type).stream().map(Rig.Sent::number).distinct())
          .containsExactlyInAnyOrder(4, 5, 6, 7);
    }
    assertThat(rig.sent(sent -> sent.number() != version)).allMatch(s -> s.bytes[STATUS] == 0);
  }

  @Test
  void newRecordsAndDetachedPartsGoAndParentsAreRenumbered() {
    byte[] state =
        State.of(1)
            .version(7)
            .put(EntityStatePdu.CAPABILITIES + 3, 0x35)
            .record(hex("02000000 00010001 00090000 00000000"))
            .record(hex("00000000 0000100b 3f000000 00000000"))
            .record(hex("01010000 00000380 020100e1 01020000"))
            .record(hex("00000002 0000114d 3e000000 00000000"))
            .record(hex("01000004 00000381 020100e1 01020000"))
            .record(hex("04000100 00010001 00090000 00000000"))
            .bytes();

    byte[] old = got(6, state);

    assertThat(old[EntityStatePdu.RECORD_COUNT]).isEqualTo((byte) 3);
    assertThat(Pdu.length(old, 0)).isEqualTo(old.length);
    assertThat(Arrays.copyOfRange(old, EntityStatePdu.CAPABILITIES, old.length))
        .isEqualTo(
            hex(
                "00000005"
                    + "00000000 0000100b 3f000000 00000000"
                    + "00000001 0000114d 3e000000 00000000"
                    + "01000002 00000381 020100e1 01020000"));
  }

  @Test
  void aChangeToARecordThatTheHostNeverGetsIsNoError() {
    Rig rig = host(6, 100);
    State state = State.of(1).version(7).record(hex("04000100 00010001 00090000 00000000"));
    rig.lan(0, state);
    rig.at(5);
    // The box's heartbeat has just gone, and stands in for a report that says nothing new.
    rig.lan(5.05, state.put(EntityStatePdu.BYTES + 9, 10));
    rig.at(6);

    assertThat(rig.toDisHost).hasSize(2);
    assertThat(rig.count(HostFigure.PDUS_TRIMMED)).isEqualTo(2);
  }

  @Test
  void descriptorsOfExpendablesAndExplosionsAreNotReadAsWarheads() {
    byte[] flare = with(WarfarePdu.FIRE.create(7, Emits.key("1:1:1"), 1), STATUS, 0x10);
    WarfarePdu.FIRE.putDescriptor(flare, 8L << 56, 9, 9, 9, 9);
    byte[] blast = with(WarfarePdu.DETONATION.create(7, Emits.key("1:1:1"), 1), STATUS, 0x20);
    WarfarePdu.DETONATION.putDescriptor(blast, 5L << 56, 602, 0, 0x425C, 0);

    assertThat(Arrays.copyOfRange(got(6, flare), 64, 80))
        .isEqualTo(hex("08000000 00000000 0000 0000 0001 0000"));
    assertThat(Arrays.copyOfRange(got(5, blast), 72, 88))
        .isEqualTo(hex("05000000 00000000 0000 0000 0000 0000"));
    byte[] shell = with(blast, STATUS, 0);
    assertThat(got(6, shell)).isEqualTo(with(shell, 0, 6));
  }

  @Test
  void aTransmitterKeepsItsModulationParametersAndLosesItsRecords() {
    byte[] plain = withTail(with(transmitter("1:1:1", 1, 251), 100, 8), "01020304 05060708");

    assertThat(got(6, with(withTail(plain, "00000bb8 00080000"), 31, 1)))
        .isEqualTo(with(plain, 0, 6));
  }

  @Test
  void anIffKeepsTwoLayers() {
    byte[] twoLayers = with(withTail(Emits.iff("1:1:1"), "02000008 01020304"), IffPdu.LAYERS, 6);
    byte[] threeLayers = with(withTail(twoLayers, "03000008 00010001"), IffPdu.LAYERS, 14);

    assertThat(got(6, with(threeLayers, IffPdu.SYSTEM_DESIGNATOR, 3)))
        .isEqualTo(with(twoLayers, 0, 6));
  }

  @Test
  void raisingClearsPaddingThatVersion7WouldRead() {
    byte[] radio = transmitter("1:1:1", 1, 251);
    byte[] beams = emission("1:1:1", search(1));
    byte[] iff = Emits.iff("1:1:1");
    byte[] fire = WarfarePdu.FIRE.create(7, Emits.key("1:1:1"), 1);
    byte[] state =
        State.of(1).version(7).record(hex("01000000 00000380 020100e1 01020000")).bytes();

    assertThat(raised(with(with(radio, 0, 6), 31, 0xCD))).isEqualTo(radio);
    assertThat(raised(with(emission("1:1:1", off(search(1))), 0, 5))).isEqualTo(beams);
    assertThat(raised(with(with(iff, 0, 6), IffPdu.SYSTEM_DESIGNATOR, 9))).isEqualTo(iff);
    assertThat(raised(with(with(fire, 0, 4), STATUS, 0xFF))).isEqualTo(fire);
    assertThat(raised(with(with(with(state, 0, 6), 89, 2), 145, 1))).isEqualTo(state);
    assertThat(got(7, with(with(radio, 0, 6), 31, 0xCD))).isEqualTo(radio);
  }

  @Test
  void partsThatAnOldLibraryWritesAsDoublesAreRaisedAsFloats() {
    Rig rig = host(6, 0);
    for (double value : new double[] {0.7, 0.5}) {
      byte[] state = State.of(1).part(4107, 0).bytes();
      Bytes.putF64(state, EntityStatePdu.BYTES + 8, value);
      rig.fromDisHost(0, state);

      assertThat(rig.toLan.remove(0).bytes)
          .isEqualTo(State.of(1).version(7).part(4107, value).bytes());
    }
  }

  @Test
  void aRaisedBundleStaysOneDatagramAndBadBytesAreStillCounted() {
    Rig rig = host(6, 0);
    byte[] odd = State.other(Pdu.COLLISION, 60, "1:1:1");
    byte[] state = State.of(1).version(7).bytes();
    byte[] junk = {99, 1, 2};
    rig.fromDisHost(0, State.join(with(odd, 0, 6), new byte[4], with(state, 0, 6), junk));
    rig.fromDisHost(0, Arrays.copyOf(state, 100));

    assertThat(rig.toLan).hasSize(1);
    assertThat(rig.toLan.get(0).bytes).isEqualTo(State.join(odd, new byte[4], state, junk));
    assertThat(rig.count(CoreFigure.DATAGRAMS_WITH_TRAILING_BYTES)).isOne();
    assertThat(rig.count(CoreFigure.PDUS_MALFORMED)).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "6, 7, 68, false", "6, 7, 72, false", "6, 7, 33, true", "5, 7, 33, false", "5, 6, 28, false",
    "5, 6, 27, true", "5, 5, 41, true", "5, 4, 41, true", "5, 7, 140, true", "6, 3, 22, false"
  })
  void aTypeThatIsNewerThanTheHostIsCounted(int version, int from, int type, boolean arrives) {
    Rig rig = host(version, 0);
    rig.lan(0, with(State.other(type, 136, "1:1:1"), 0, from));
    rig.at(0.1);

    assertThat(rig.toDisHost).hasSize(arrives ? 1 : 0);
    assertThat(rig.count(HostFigure.PDUS_INEXPRESSIBLE)).isEqualTo(arrives ? 0 : 1);
  }

  @Test
  void whatCannotBeExpressedSpendsNoneOfTheCap() {
    Rig rig = host(6, 10);
    for (int i = 0; i < 1000; i++) {
      rig.lan(i / 1000.0, State.other(68, 88, "1:1:1"));
    }
    rig.lan(1, State.other(Pdu.FIRE, 96, "1:1:1"));

    assertThat(rig.toDisHost).singleElement().matches(sent -> sent.atS == 1);
    assertThat(rig.count(HostFigure.PDUS_INEXPRESSIBLE)).isEqualTo(1000);
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void aCoupledPairLosesItsAttribute(boolean passThrough) {
    Rig rig = host(6, 100);
    rig.setPassThrough(passThrough);
    rig.lan(0, State.join(State.of(1).coupled().bytes(), attribute()));
    rig.lan(0.1, State.join(with(State.other(Pdu.FIRE, 96, "1:1:1"), STATUS, 8), attribute()));
    rig.at(1);

    assertThat(rig.toDisHost.stream().map(sent -> sent.bytes))
        .extracting(pdu -> pdu.length + " bytes of " + pdu[0] + ", status " + pdu[STATUS])
        .containsExactly("144 bytes of 6, status 0", "96 bytes of 6, status 0");
    assertThat(rig.count(HostFigure.PDUS_INEXPRESSIBLE)).isEqualTo(2);
    assertThat(rig.count(HostFigure.PDUS_DELIVERED)).isEqualTo(2);
  }

  @Test
  void aBundleForTheHostIsFilledWithTranslatedPdus() {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.translation = versions(6, 0);
              set.bundleBytes = 1400;
            });
    for (int number = 1; number <= 9; number++) {
      rig.lan(0.001, State.of(number).version(7).record(with(new byte[16], 0, 3)));
    }
    rig.at(0.1);

    assertThat(rig.toDisHost).singleElement().matches(sent -> sent.bytes.length == 9 * 144);
  }

  @Test
  void inPassThroughVersion5GetsWholeStatesInPlaceOfUpdates() {
    Rig rig = host(5, 0);
    rig.setPassThrough(true);
    rig.lan(0, State.of(1).version(7).marking("TANK"));
    rig.lan(1, State.of(1).version(7).at(50).stampS(1).asUpdate());
    rig.lan(2, State.of(1).version(7).deactivated().stampS(2).asUpdate());
    rig.at(3);

    assertThat(rig.toDisHost).hasSize(3).allMatch(sent -> sent.isState() && sent.bytes[0] == 5);
    assertThat(rig.toDisHost.get(1).motion().y).isEqualTo(50);
    assertThat(rig.toDisHost.get(2).isRemoval()).isTrue();
  }

  /** The beams that a receiver believes in, by system, going by the rule of each PDU's version. */
  private static Map<Integer, Set<Integer>> believed(Stream<byte[]> pdus) {
    Map<Integer, Set<Integer>> systems = new TreeMap<>();
    pdus.filter(pdu -> pdu[2] == Pdu.EMISSION)
        .forEach(
            pdu -> {
              int at = 28;
              for (int system = 0; system < pdu[25]; system++) {
                assertThat(pdu[at] * 4).isEqualTo(20 + 52 * pdu[at + 1]);
                Set<Integer> beams =
                    systems.computeIfAbsent((int) pdu[at + 7], n -> new TreeSet<>());
                if (pdu[0] < 7) {
                  beams.clear();
                }
                int count = pdu[at + 1];
                for (at += 20; count > 0; count--, at += 52) {
                  beams.add(pdu[at + 1] & 0xFF);
                  if (pdu[0] == 7 && pdu[at + 47] == 1) {
                    beams.remove(pdu[at + 1] & 0xFF);
                  }
                }
              }
              assertThat(at).isEqualTo(pdu.length).isEqualTo(Pdu.length(pdu, 0));
            });
    systems.values().removeIf(Set::isEmpty);
    return systems;
  }

  private static byte[] randomEmission(int version, SplittableRandom random) {
    byte[][] systems =
        random
            .ints(1, 4)
            .distinct()
            .limit(random.nextInt(1, 3))
            .mapToObj(
                number ->
                    Emits.system(
                        number,
                        random
                            .ints(0, 4)
                            .distinct()
                            .limit(random.nextInt(version == 7 ? 1 : 0, 4))
                            .mapToObj(beam -> search(1 + 70 * beam))
                            .map(beam -> random.nextInt(3) == 0 ? off(beam) : beam)
                            .toArray(byte[][]::new)))
            .toArray(byte[][]::new);
    return EmissionPdu.create(version, Emits.key("1:1:1"), systems);
  }

  @ParameterizedTest
  @CsvSource({
    "7, 6, feed",
    "7, 5, capped",
    "7, 6, through",
    "6, 7, feed",
    "5, 7, capped",
    "6, 7, through",
    "6, 7, own"
  })
  void afterEveryEmissionBothVersionsBelieveInTheSameBeams(int from, int to, String way) {
    SplittableRandom random = new SplittableRandom(from * 10L + to);
    Rig rig = host(to, way.equals("capped") ? 20 : 0);
    rig.setPassThrough(way.equals("through"));
    List<byte[]> said = new ArrayList<>();
    for (int step = 0; step < 100; step++) {
      said.add(randomEmission(from, random));
      if (way.equals("own")) {
        rig.fromDisHost(step * 0.1, said.get(step));
      } else {
        rig.lan(step * 0.1, said.get(step));
      }
      rig.at(step * 0.1 + 0.09);
      List<Rig.Sent> heard = way.equals("own") ? rig.toLan : rig.toDisHost;

      assertThat(heard).allMatch(sent -> sent.bytes[0] == to);
      assertThat(believed(heard.stream().map(sent -> sent.bytes)))
          .as("step %d", step)
          .isEqualTo(believed(said.stream()));
    }
  }

  @Test
  void anOldHostsEmissionAlsoHasTheSystemsThatWereLeftOut() {
    Rig rig = host(6, 0);
    rig.lan(0, emission("1:1:1", search(1)));
    rig.lan(1, EmissionPdu.create(7, Emits.key("1:1:1"), Emits.system(2, search(5))));

    assertThat(believed(Emits.sentSince(rig, 1))).isEqualTo(Map.of(1, Set.of(1), 2, Set.of(5)));
  }

  private static List<Double> timesOf(Rig rig, int type) {
    return rig.sent(sent -> sent.type() == type).stream().map(sent -> sent.atS).toList();
  }

  private static double longestGapS(List<Double> timesS, double endS) {
    double longestS = endS - timesS.get(timesS.size() - 1);
    for (int i = 1; i < timesS.size(); i++) {
      longestS = Math.max(longestS, timesS.get(i) - timesS.get(i - 1));
    }
    return longestS;
  }

  private static byte[] receiver() {
    return with(State.other(Pdu.RECEIVER, 36, "1:1:1"), 21, 1);
  }

  @ParameterizedTest
  @CsvSource({"0", "5"})
  void anOldHostNeverLosesAParkedRadioOrASlowEmitter(int cap) {
    Rig rig = host(6, cap);
    for (int second = 0; second < 180; second += 20) {
      if (second % 60 == 0) {
        rig.lan(second, State.of(1).version(7));
        rig.lan(second, transmitter("1:1:1", 1, 251));
        rig.lan(second, receiver());
      }
      rig.lan(second, emission("1:1:1", search(1)));
    }
    rig.at(175);

    for (int type : new int[] {Pdu.TRANSMITTER, Pdu.RECEIVER, Pdu.EMISSION}) {
      assertThat(longestGapS(timesOf(rig, type), 175)).as("type %d", type).isLessThan(7);
    }
    List<Rig.Sent> radios = rig.sent(sent -> sent.type() == Pdu.TRANSMITTER);
    assertThat(Timestamp.nanosBetween(0, Pdu.timestamp(radios.get(1).bytes, 0)))
        .isBetween(5 * Nanos.SECOND, 6 * Nanos.SECOND);
  }

  @Test
  void remindersEndWithTheEntityTheRadioOrTheBoxsTimeout() {
    Rig rig = host(6, 0);
    rig.lan(0, State.of(1).version(7));
    rig.lan(0, transmitter("1:1:1", 1, 251));
    rig.lan(0, receiver());
    rig.lan(0, transmitter("1:1:2", 1, 251));
    rig.lan(0, transmitter("1:1:3", 1, 251));
    rig.lan(20, State.of(1).version(7).deactivated());
    rig.lan(20, with(transmitter("1:1:2", 1, 251), TransmitterPdu.STATE, TransmitterPdu.OFF));
    rig.at(200);

    assertThat(Emits.names(Emits.sentSince(rig, 20.1))).containsOnly("25 of 1:1:3");
    assertThat(Emits.sentSince(rig, 130)).isNotEmpty();
    assertThat(Emits.sentSince(rig, 144)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0", "100"})
  void whatIsReportedOftenEnoughOrHasStoppedGetsNoReminders(int cap) {
    Rig rig = host(6, cap);
    rig.lan(0, Emits.designator("1:1:1", "1:1:2", 10));
    rig.lan(0, with(transmitter("1:1:4", 1, 251), 0, 6));
    for (int second = 0; second <= 60; second += 5) {
      rig.lan(second, transmitter("1:1:1", 1, 251));
      rig.lan(second, emission("1:1:1", search(1)));
      if (second % 10 == 0) {
        rig.lan(second, Emits.iff("1:1:1"));
      }
    }

    assertThat(rig.count(HostFigure.PDUS_GENERATED)).isZero();
  }

  @Test
  void aReloadThatChangesTheVersionTellsTheHostEverythingAgain() {
    Rig rig = Rig.withDisHost();
    rig.lan(0, State.of(1).version(7));
    rig.lan(0, transmitter("1:1:1", 1, 251));
    rig.at(1);
    rig.reconfigureDisHost(set -> set.translation = versions(6, 0));
    rig.at(1.5);
    rig.reconfigureDisHost(set -> set.translation = versions(6, 0));
    rig.at(2);

    assertThat(Emits.sentSince(rig, 1).map(pdu -> pdu[2] + " in " + pdu[0]))
        .containsExactly("1 in 6", "25 in 6");
  }
}
