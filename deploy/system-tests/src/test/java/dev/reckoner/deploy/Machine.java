package dev.reckoner.deploy;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A network namespace. It has no name and no way out, and it ends with its processes. */
final class Machine implements AutoCloseable {
  private final List<Running> programs = new ArrayList<>();
  private final long holderPid;

  Machine() throws IOException {
    Needs.program("ip");
    Needs.that(
        Shell.attempt(Shell.command(Needs.program("unshare"), "--net", "true")).exitCode() == 0,
        "the right to make network namespaces");
    Running holder =
        new Running(Shell.command("unshare", "--net", "sh", "-c", "echo made; exec cat"));
    programs.add(holder);
    holder.awaitLine("made");
    holderPid = holder.process().pid();
    ip("link set lo up");
  }

  void ip(String arguments) throws IOException {
    Shell.run(inside(new ProcessBuilder((Needs.program("ip") + " " + arguments).split(" "))));
  }

  /** Runs a cable from a new port of this machine to a new port of another. Both are down. */
  void cable(String port, Machine other, String otherPort) throws IOException {
    ip("link add " + port + " type veth peer name " + otherPort + " netns " + other.holderPid);
  }

  void bringUp(String port, String address) throws IOException {
    ip("address add " + address + "/24 broadcast + dev " + port);
    ip("link set " + port + " up");
  }

  Running start(ProcessBuilder command) throws IOException {
    Running program = new Running(inside(command));
    programs.add(program);
    return program;
  }

  ProcessBuilder inside(ProcessBuilder command) {
    command.command().addAll(0, List.of("nsenter", "--net", "--target", Long.toString(holderPid)));
    return command;
  }

  @Override
  public void close() {
    programs.forEach(Running::close);
  }
}
