package dev.reckoner.sim.bench;

import dev.reckoner.sim.box.BoxProcess;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;

/**
 * One live run over cables. The machine under test has one veth pair to the LAN's sender, and one
 * to each host. Every machine is a {@link Namespace}, and packets hold at most 1,500 bytes.
 *
 * <pre>
 * sender 10.0.0.2 ── 10.0.0.1 box, or the C receiver 10.0.N.1 ── 10.0.N.2 host N
 * </pre>
 */
final class Rig implements Closeable {
  static final String LAN_ADDRESS = "10.0.0.1";
  static final int LAN_PORT = 3000;

  private static final String LAN = "lan";

  /** The load outlasts the measured time by this much, in which the meters are read. */
  private static final double SPARE_S = 1;

  /** A host's process, and the interface at its end of the cable. */
  record Host(Meter<ProcessUsage> process, Meter<PortCounts> port) {}

  /** The last to be opened comes first. */
  private final Deque<Closeable> opened = new ArrayDeque<>();

  private final List<Meter<?>> meters = new ArrayList<>();
  private final int seconds;
  private final Namespace machine;
  private final Child sender;
  private final Meter<PortCounts> lan;
  private int hosts;

  Rig(LanPlayer.Work work, int seconds) throws IOException {
    this.seconds = seconds;
    machine = keep(Namespace.first());
    try {
      Namespace senders = keep(machine.neighbour());
      machine.join(senders, LAN, LAN_ADDRESS, "10.0.0.2");
      String to = LAN_ADDRESS + ":" + LAN_PORT;
      sender = keep(new Child(senders.inside(LanPlayer.command(to, work, loadS()))));
      sender.readLine();
    } catch (IOException e) {
      IOUtils.closeQuietly(opened.toArray(Closeable[]::new));
      throw e;
    }
    lan = meter(new Meter<>(() -> machine.counts(LAN), PortCounts::since));
  }

  /** How long the sender sends. */
  double loadS() {
    return LiveRun.SETTLE_S + seconds + SPARE_S;
  }

  /** Starts a box on the machine under test. Its {@code frames} port listens on every cable. */
  BoxProcess startBox(String toml) throws IOException {
    String ports =
        "lan.listen = '" + LAN_ADDRESS + ":" + LAN_PORT + "'\nframes.listen = '0.0.0.0:3100'\n";
    BoxProcess box = BoxProcess.start(ports + toml, machine::inside);
    opened.push(box::close);
    return box;
  }

  /** Starts something else on the machine under test. */
  Child start(ProcessBuilder command) throws IOException {
    return keep(new Child(machine.inside(command)));
  }

  /** Starts a host on a new machine, given the command that reads frames from an address. */
  Host addHost(BoxProcess box, String portName, Function<InetSocketAddress, ProcessBuilder> command)
      throws IOException {
    String port = "host" + ++hosts;
    String subnet = "10.0." + hosts + ".";
    Namespace host = keep(machine.neighbour());
    machine.join(host, port, subnet + 1, subnet + 2);
    InetSocketAddress frames = new InetSocketAddress(subnet + 1, box.address(portName).getPort());
    ReceiverProcess process = keep(new ReceiverProcess(host.inside(command.apply(frames))));
    return new Host(
        meter(Meter.ofProcess(process::usage)),
        meter(new Meter<>(() -> host.counts(port), PortCounts::since)));
  }

  <T> Meter<T> meter(Meter<T> meter) {
    meters.add(meter);
    return meter;
  }

  /** Plays the traffic and runs every meter. Returns how many datagrams were sent in all. */
  long run() throws IOException {
    sender.prompt();
    Meter.run(meters, seconds);
    return Long.parseLong(sender.readLine());
  }

  /** What the LAN brought to the machine under test in the measured time. */
  PortCounts lan() {
    return lan.growth();
  }

  private <T extends Closeable> T keep(T thing) {
    opened.push(thing);
    return thing;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened.toArray(Closeable[]::new));
  }
}
