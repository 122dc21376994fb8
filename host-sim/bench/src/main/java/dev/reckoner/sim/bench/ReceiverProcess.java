package dev.reckoner.sim.bench;

import dev.reckoner.input.Addresses;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** A running {@link Receiver}. */
final class ReceiverProcess implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;
  private final int port;

  ReceiverProcess(Receiver.Role role, String argument) throws IOException {
    // The peer makes garbage, so it gets the collector and the young space that cost it least CPU.
    process =
        Jvm.command(
                List.of("-XX:+UseSerialGC", "-Xmn128m", "--enable-native-access=ALL-UNNAMED"),
                Receiver.class,
                role.name(),
                argument)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    output = process.inputReader(StandardCharsets.UTF_8);
    port = Integer.parseInt(readLine());
  }

  static ReceiverProcess frameHost(BoxProcess box, String portName) throws IOException {
    return new ReceiverProcess(Receiver.Role.FRAME_HOST, Addresses.format(box.address(portName)));
  }

  InetSocketAddress address() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  ProcessUsage usage() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    long[] counts =
        Stream.of(readLine().split(" ", -1)).limit(3).mapToLong(Long::parseLong).toArray();
    return ProcessUsage.of(process, counts[0], 0, counts[1], counts[2]);
  }

  private String readLine() throws IOException {
    String line = output.readLine();
    if (line == null) {
      throw new EOFException("a measured process ended");
    }
    return line;
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
