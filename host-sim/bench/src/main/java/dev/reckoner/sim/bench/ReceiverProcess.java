package dev.reckoner.sim.bench;

import dev.reckoner.input.Addresses;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;

/** A running {@link Receiver}, or a host in another language that answers as one does. */
final class ReceiverProcess implements Closeable {
  private final Child child;
  private final int port;

  ReceiverProcess(ProcessBuilder command) throws IOException {
    child = new Child(command);
    port = Integer.parseInt(child.readLine());
  }

  static ProcessBuilder command(Receiver.Role role, String argument) {
    // The peer makes garbage, so it gets the collector and the young space that cost it least CPU.
    return Jvm.command(
        List.of(
            "-XX:+UseSerialGC",
            "-Xmn128m",
            "--enable-native-access=ALL-UNNAMED",
            "-Dio.netty.machineId=00:00:00:00:00:01"),
        Receiver.class,
        role.name(),
        argument);
  }

  static ProcessBuilder javaHost(InetSocketAddress box) {
    return command(Receiver.Role.FRAME_HOST, Addresses.format(box));
  }

  static ReceiverProcess frameHost(BoxProcess box, String portName) throws IOException {
    return new ReceiverProcess(javaHost(box.address(portName)));
  }

  InetSocketAddress address() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  ProcessUsage usage() throws IOException {
    child.prompt();
    long[] counts =
        Stream.of(child.readLine().split(" ", -1)).limit(3).mapToLong(Long::parseLong).toArray();
    return ProcessUsage.of(child.process(), counts[0], 0, counts[1], counts[2]);
  }

  @Override
  public void close() {
    child.close();
  }
}
