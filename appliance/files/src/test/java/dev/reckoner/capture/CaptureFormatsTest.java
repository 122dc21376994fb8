package dev.reckoner.capture;

import static dev.reckoner.capture.Captures.block;
import static dev.reckoner.capture.Captures.gzip;
import static dev.reckoner.capture.Captures.hex;
import static dev.reckoner.capture.Captures.ipv4;
import static dev.reckoner.capture.Captures.ipv6;
import static dev.reckoner.capture.Captures.join;
import static dev.reckoner.capture.Captures.open;
import static dev.reckoner.capture.Captures.packetBlock;
import static dev.reckoner.capture.Captures.pair;
import static dev.reckoner.capture.Captures.pcapRecord;
import static dev.reckoner.capture.Captures.rawInterface;
import static dev.reckoner.capture.Captures.rawPcap;
import static dev.reckoner.capture.Captures.read;
import static dev.reckoner.capture.Captures.section;
import static dev.reckoner.capture.Captures.udp;
import static dev.reckoner.capture.Captures.words;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.capture.Captures.Contents;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class CaptureFormatsTest {
  private static final byte[] FIRST = ipv4(3000, "01");
  private static final byte[] SECOND = ipv4(3000, "0202");
  private static final byte[] PCAP = rawPcap(FIRST, SECOND);
  private static final byte[] PCAPNG =
      join(
          section(LITTLE_ENDIAN),
          rawInterface(LITTLE_ENDIAN),
          packetBlock(LITTLE_ENDIAN, 6, 0, 0, FIRST),
          packetBlock(LITTLE_ENDIAN, 6, 0, 1, SECOND));

  @ParameterizedTest
  @CsvSource({
    "true,0xA1B2C3D4,1000",
    "false,0xA1B2C3D4,1000",
    "true,0xA1B23C4D,1",
    "false,0xA1B23C4D,1"
  })
  void readsPcapInEachByteOrderAndResolution(boolean big, long magic, long nanosPerTick) {
    ByteOrder order = big ? BIG_ENDIAN : LITTLE_ENDIAN;
    long after2038 = 3_000_000_000L;
    CaptureReader reader =
        open(
            join(
                words(order, magic, pair(order, 2, 4), 0, 0, 65_535, 101),
                words(order, after2038, 5, FIRST.length, FIRST.length),
                FIRST,
                words(order, after2038 + 1, 12, SECOND.length, SECOND.length),
                SECOND));

    assertThat(read(reader).times()).containsExactly(0L, Nanos.SECOND + 7 * nanosPerTick);
    assertThat(reader.startEpochNanos()).hasValue(after2038 * Nanos.SECOND + 5 * nanosPerTick);
  }

  @Test
  void readsPcapngSectionsInterfacesAndEveryKindOfBlock() {
    ByteOrder big = BIG_ENDIAN;
    Contents contents =
        read(
            join(
                section(LITTLE_ENDIAN),
                rawInterface(LITTLE_ENDIAN),
                packetBlock(LITTLE_ENDIAN, 6, 0, 100_000_000, FIRST),
                block(LITTLE_ENDIAN, 0xBAD, new byte[3 * CaptureInput.WINDOW_BYTES]),
                section(big),
                rawInterface(big, hex("0002 0003 657468 00"), hex("0009 0001 09000000")),
                rawInterface(big, hex("0009 0001 8a000000"), hex("000e 0008 0000000000000064")),
                packetBlock(big, 6, 0, 101 * Nanos.SECOND + 1, SECOND),
                packetBlock(big, 2, pair(big, 1, 7), 2560, FIRST),
                block(big, 3, words(big, SECOND.length), SECOND)));

    assertThat(contents.payloads()).containsExactly("01", "0202", "01", "0202");
    assertThat(contents.times())
        .containsExactly(0L, 1_000_000_001L, 2_500_000_000L, 2_500_000_000L);
    assertThat(contents.warnings()).singleElement().asString().contains("no usable time");
  }

  @Test
  void timeStartsAtThePacketBeforeAnyUdpAndNeverDecreases() {
    Contents contents =
        read(
            join(
                rawPcap(ipv4(6, 0, 0, new byte[20])),
                pcapRecord(5, FIRST.length, FIRST),
                pcapRecord(-3, FIRST.length, FIRST),
                pcapRecord(6, FIRST.length, FIRST)));

    assertThat(contents.times())
        .containsExactly(5 * Nanos.SECOND, 5 * Nanos.SECOND, 6 * Nanos.SECOND);
    assertThat(contents.warnings()).singleElement().asString().contains("out of order");
  }

  @Test
  void aFileCutAnywhereInItsLastPacketIsReadUpToThere() {
    for (byte[] file : List.of(PCAP, PCAPNG)) {
      for (int lost = 1; lost < SECOND.length + 16; lost++) {
        Contents contents = read(Arrays.copyOf(file, file.length - lost));
        assertThat(contents.payloads()).containsExactly("01");
        assertThat(contents.warnings())
            .containsExactly("test: cut off after packet 1; read up to there");
      }
    }
  }

  @Test
  void zerosLeftByAPowerCutCountAsACut() {
    for (byte[] file : List.of(PCAP, PCAPNG)) {
      Contents contents = read(join(file, new byte[4096]));
      assertThat(contents.payloads()).containsExactly("01", "0202");
      assertThat(contents.warnings()).singleElement().asString().contains("cut off");
      assertThatThrownBy(() -> read(join(file, new byte[4096], FIRST)))
          .hasMessageContaining("damaged after packet 2");
    }
  }

  @Test
  void readsGzipInSeveralMembersOrCutOff() throws IOException {
    assertThat(read(join(gzip(PCAPNG), gzip(PCAPNG))).payloads()).hasSize(4);

    byte[][] packets = new byte[2000][];
    Arrays.setAll(packets, index -> ipv4(3000, "%08x".formatted(index * 0x9E3779B9)));
    byte[] zipped = gzip(rawPcap(packets));
    Contents half = read(Arrays.copyOf(zipped, zipped.length / 2));
    assertThat(half.payloads()).hasSizeBetween(900, 1100);
    assertThat(read(zipped).payloads()).hasSize(2000).containsSequence(half.payloads());
    assertThat(half.warnings()).singleElement().asString().contains("cut off");
  }

  @ParameterizedTest
  @CsvSource({
    "'',empty",
    "68656c6c6f0a,not a pcap",
    "0a,not a pcap",
    "28b52ffd00,zstd",
    "04224d1800,lz4",
    "d4c3b2a10200,cut off",
    "1f8b08,cut off"
  })
  void saysWhatAFileIsInstead(String bytes, String cause) {
    assertThatThrownBy(() -> open(hex(bytes)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("test: ")
        .hasMessageContaining(cause);
  }

  @Test
  void namesAFolderOrAMissingFile(@TempDir Path folder) {
    assertThatThrownBy(() -> CaptureReader.open(folder)).hasMessageContaining("a folder");
    assertThatThrownBy(() -> CaptureReader.open(folder.resolve("x")))
        .hasMessageContaining("no such file");
  }

  @Test
  void aHugeLengthIsDamage() {
    assertThatThrownBy(() -> read(join(PCAP, words(LITTLE_ENDIAN, 1, 0, -1, -1))))
        .isInstanceOf(BadInputException.class)
        .hasMessage("test: damaged after packet 2: a packet claims 4294967295 bytes");
  }

  @Test
  void corruptionGivesDatagramsInOrderOrOneClearError() throws IOException {
    byte[] fragmented =
        rawPcap(
            ipv4(17, 1, 0x2000, hex("0fa00bb8000a0000")),
            ipv4(17, 1, 1, hex("0102")),
            ipv6(44, join(hex("1100000000000001"), udp(3000, "01"))));
    List<byte[]> seeds = List.of(PCAP, PCAPNG, gzip(PCAPNG), fragmented);
    Random random = new Random(1);
    for (int round = 0; round < 4000; round++) {
      byte[] file = seeds.get(round % seeds.size()).clone();
      for (int change = random.nextInt(4); change >= 0; change--) {
        file[random.nextInt(file.length)] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
      }
      try {
        assertThat(read(file).times()).isSorted().allMatch(time -> time >= 0);
      } catch (BadInputException e) {
        assertThat(e.getMessage()).startsWith("test: ").doesNotContain("null", "\n");
      }
    }
  }
}
