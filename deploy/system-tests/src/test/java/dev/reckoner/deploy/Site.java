package dev.reckoner.deploy;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.box.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Machines, switches and boxes that end together. */
final class Site implements AutoCloseable {
  /** A running box. */
  record Box(Running program, Path adminSocket) {
    long figure(String key) {
      return ((Number) AdminClient.status(adminSocket).get(key)).longValue();
    }
  }

  private final Path folder;
  private final List<Machine> machines = new ArrayList<>();
  private int serial;

  Site(Path folder) {
    this.folder = folder;
  }

  Machine machine() throws IOException {
    machines.add(new Machine());
    return machines.get(machines.size() - 1);
  }

  /** A machine that is also a switch, and has this address on the interface "switch". */
  Machine withSwitch(String address) throws IOException {
    Machine machine = machine();
    machine.ip("link add switch address 02:00:00:00:00:01 type bridge");
    machine.bringUp("switch", address);
    return machine;
  }

  void plug(Machine machine, String port, String address, Machine toSwitch) throws IOException {
    String socket = "port" + ++serial;
    machine.cable(port, toSwitch, socket);
    toSwitch.ip("link set " + socket + " master switch up");
    machine.bringUp(port, address);
  }

  /** Returns once it is ready. */
  Box box(Machine machine, String toml) throws IOException {
    Path socket = folder.resolve("admin" + ++serial);
    Path config =
        Files.writeString(
            folder.resolve(serial + ".toml"), "admin.socket = '" + socket + "'\n" + toml);
    Running program =
        machine.start(
            Jvm.command(Jvm.boxOptions(List.of()), Reckoner.class, "run", "-c", config.toString()));
    program.awaitLine(" ready: ");
    return new Box(program, socket);
  }

  @Override
  public void close() {
    machines.forEach(Machine::close);
  }
}
