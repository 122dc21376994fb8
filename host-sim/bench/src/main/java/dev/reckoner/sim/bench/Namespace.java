package dev.reckoner.sim.bench;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A network namespace, which stands for one machine. It has no name and no way out, and it ends
 * with its processes. It belongs to a user namespace, so making it needs no root.
 */
final class Namespace implements Closeable {
  private static final String FIRST = "unshare --user --map-root-user --net";

  /** Ends when its input closes, so also if the benchmark is killed. */
  private final Child holder;

  private Namespace(ProcessBuilder unshare) throws IOException {
    unshare.command().addAll(List.of("sh", "-c", "echo made; exec cat"));
    holder = new Child(unshare);
    holder.readLine();
    run("ip link set lo up");
  }

  static Namespace first() throws IOException {
    return new Namespace(command(FIRST));
  }

  /** Throws, with the system's reason, if this machine cannot make namespaces with cables. */
  static void checkPossible() throws IOException {
    Child.run(command("nsenter --version"));
    Child.run(command(FIRST + " ip link add type veth"));
    Child.run(command(FIRST + " ethtool --version"));
  }

  /** Makes one that a cable can join to this. */
  Namespace neighbour() throws IOException {
    return new Namespace(inside(command("unshare --net")));
  }

  /** Runs a veth pair to the other namespace, with the same name at both ends. */
  void join(Namespace other, String port, String address, String otherAddress) throws IOException {
    run("ip link add " + port + " type veth peer name " + port + " netns " + other.pid());
    bringUp(port, address);
    other.bringUp(port, otherAddress);
  }

  private void bringUp(String port, String address) throws IOException {
    run("ethtool --offload " + port + " rx off tx off sg off tso off gso off gro off");
    run("ip address add " + address + "/24 dev " + port);
    // With no IPv6 address, the port sends nothing of its own but ARP.
    run("ip link set " + port + " addrgenmode none");
    run("ip link set " + port + " mtu 1500 up");
  }

  PortCounts counts(String port) throws IOException {
    return PortCounts.parse(Files.readString(Path.of("/proc", pid(), "net/dev")), port);
  }

  /** Makes the command run in this namespace, as the very process that is started. */
  ProcessBuilder inside(ProcessBuilder command) {
    command
        .command()
        .addAll(0, List.of("nsenter", "--user", "--preserve-credentials", "--net", "-t", pid()));
    return command;
  }

  private String pid() {
    return Long.toString(holder.process().pid());
  }

  private void run(String words) throws IOException {
    Child.run(inside(command(words)));
  }

  private static ProcessBuilder command(String words) {
    ProcessBuilder command = new ProcessBuilder(words.split(" ", -1));
    // Debian keeps ethtool off an ordinary user's path.
    command.environment().merge("PATH", ":/usr/sbin:/sbin", String::concat);
    return command;
  }

  @Override
  public void close() {
    holder.close();
  }
}
