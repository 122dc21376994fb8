package dev.reckoner.deploy;

import dev.reckoner.input.Addresses;
import dev.reckoner.net.Threads;
import dev.reckoner.sim.box.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.MulticastSocket;
import java.net.NetworkInterface;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;

/** A simulator on one UDP port of a {@link Machine}: it sends when told, and notes all it hears. */
final class Station {
  static final int PORT = 3000;
  static final String GROUP = "239.1.2.3";

  private static final String READY = "listening";

  private final Running program;
  private int connections;

  Station(Machine machine, String device) throws IOException {
    this(machine, device, "0.0.0.0:" + PORT, GROUP);
  }

  /** It shares its port. On {@code lo} it also notes what comes from its own machine. */
  Station(Machine machine, String device, String bind, String group) throws IOException {
    program =
        machine.start(
            Jvm.command(
                List.of("-Xshare:auto", "-Xint", "-Djava.net.preferIPv4Stack=true"),
                Station.class,
                device,
                bind,
                group));
    program.awaitLine(READY);
  }

  /** Sends to its own port number. */
  void send(String address, byte[] datagram) throws IOException {
    program.type("send " + address + " " + HexFormat.of().formatHex(datagram));
  }

  boolean canConnect(String address, int port) throws IOException {
    String tag = "connection-" + ++connections + " ";
    program.type(tag + address + " " + port);
    return program.awaitLine(tag).endsWith("true");
  }

  /** The source address of each datagram heard so far that passes the test. */
  List<String> sourcesOf(Predicate<byte[]> wanted) {
    return program.lines().stream()
        .map(line -> line.split(" "))
        .filter(words -> words[0].equals("heard") && wanted.test(HexFormat.of().parseHex(words[2])))
        .map(words -> words[1])
        .toList();
  }

  List<byte[]> heard() {
    return program.lines().stream()
        .filter(line -> line.startsWith("heard "))
        .map(line -> HexFormat.of().parseHex(line.substring(line.lastIndexOf(' ') + 1)))
        .toList();
  }

  void stop() {
    program.close();
  }

  List<String> sourcesOf(byte[] datagram) {
    return sourcesOf(heard -> Arrays.equals(heard, datagram));
  }

  public static void main(String[] arguments) throws IOException {
    NetworkInterface device = NetworkInterface.getByName(arguments[0]);
    MulticastSocket socket = new MulticastSocket(Addresses.parse(arguments[1]));
    socket.setNetworkInterface(device);
    socket.joinGroup(new InetSocketAddress(InetAddress.getByName(arguments[2]), 0), device);
    boolean everything = device.isLoopback();
    Threads.daemons("listen").newThread(() -> listen(socket, everything)).start();
    System.out.println(READY);
    BufferedReader orders =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String order; (order = orders.readLine()) != null; ) {
      String[] words = order.split(" ", 3);
      InetAddress address = InetAddress.getByName(words[1]);
      if (words[0].equals("send")) {
        byte[] data = HexFormat.of().parseHex(words[2]);
        socket.send(new DatagramPacket(data, data.length, address, socket.getLocalPort()));
      } else {
        System.out.println(words[0] + " " + connects(address, Integer.parseInt(words[2])));
      }
    }
  }

  private static boolean connects(InetAddress address, int port) {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(address, port), 5000);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static void listen(MulticastSocket socket, boolean everything) {
    try {
      while (true) {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        socket.receive(packet);
        if (everything || NetworkInterface.getByInetAddress(packet.getAddress()) == null) {
          System.out.println(
              "heard "
                  + packet.getAddress().getHostAddress()
                  + " "
                  + HexFormat.of().formatHex(packet.getData(), 0, packet.getLength()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
