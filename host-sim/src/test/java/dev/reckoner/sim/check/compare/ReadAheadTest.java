package dev.reckoner.sim.check.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ReadAheadTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 32, 33, 500})
  void givesEveryDatagramAsItWasAndOnlyAfterNoticeOfIt(int count, @TempDir Path folder)
      throws IOException {
    Random random = new Random(count);
    Path file = folder.resolve("any.pcap");
    List<byte[]> written = new ArrayList<>();
    try (PcapWriter writer = new PcapWriter(Files.newOutputStream(file))) {
      for (int i = 0; i < count; i++) {
        byte[] datagram = new byte[i > 100 && i % 7 < 3 ? 65_000 : 1 + random.nextInt(300)];
        random.nextBytes(datagram);
        written.add(datagram);
        writer.write(
            i * 1000L, Endpoint.of(i, 3000), Endpoint.of(2, 3000), datagram, 0, datagram.length);
      }
    }
    int[] noticed = {0};
    try (CaptureReader capture = CaptureReader.open(file)) {
      DatagramStream stream = new ReadAhead(capture, batch -> noticed[0] += batch.size());
      for (int i = 0; i < count; i++) {
        assertThat(stream.next()).isTrue();
        assertThat(noticed[0]).isGreaterThan(i);
        assertThat(stream.copy()).isEqualTo(written.get(i));
        assertThat(stream.timeNanos()).isEqualTo(i * 1000L);
        assertThat(stream.source()).isEqualTo(Endpoint.of(i, 3000));
      }
      assertThat(stream.next()).isFalse();
    }
  }
}
