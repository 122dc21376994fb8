package dev.reckoner.sim.watch.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.frame.Greeting;
import dev.reckoner.sim.report.Console;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class HostCommandTest {
  @ParameterizedTest
  @CsvSource({"host, COMPACT", "host --whole, WHOLE"})
  void asksForCompactPosesUnlessToldOtherwise(String command, Greeting.Detail detail)
      throws Exception {
    try (ServerSocket box = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      FutureTask<byte[]> hearing =
          new FutureTask<>(
              () -> {
                try (Socket host = box.accept()) {
                  return host.getInputStream().readNBytes(Greeting.BYTES);
                }
              });
      new Thread(hearing).start();

      Console.run(command + " --connect 127.0.0.1:" + box.getLocalPort());

      assertThat(Greeting.read(ByteBuffer.wrap(hearing.get()).order(ByteOrder.LITTLE_ENDIAN)))
          .extracting(Greeting::detail)
          .isEqualTo(detail);
    }
  }
}
