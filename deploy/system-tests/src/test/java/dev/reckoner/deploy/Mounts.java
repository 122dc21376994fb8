package dev.reckoner.deploy;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Gives a command mounts of its own, which nothing else on the machine sees. */
final class Mounts {
  private Mounts() {}

  /** The script runs first, in the command's folder. */
  static ProcessBuilder after(String script, ProcessBuilder command) throws IOException {
    Needs.that(
        Shell.attempt(Shell.command(Needs.program("unshare"), "--mount", "true")).exitCode() == 0,
        "the right to make mount namespaces");
    command
        .command()
        .addAll(0, List.of("unshare", "--mount", "sh", "-ec", script + "\nexec \"$@\"", "sh"));
    return command;
  }

  /** Runs in the folder, with a Pi 4's revision and a GPIO chip that is only an empty file. */
  static ProcessBuilder asAPi(ProcessBuilder command, Path folder) throws IOException {
    Files.writeString(folder.resolve("cpuinfo"), "Revision\t: c03114\n");
    return after(
        """
        mount --bind cpuinfo /proc/cpuinfo
        mkdir dev
        mount -t tmpfs dev dev
        cp -a /dev/random /dev/urandom dev
        touch dev/gpiochip0
        mount --bind dev /dev
        """,
        command.directory(folder.toFile()));
  }

  /** Runs the script in the folder, and keeps its mounts until it is closed. */
  static Running hold(String script, Path folder) throws IOException {
    Running holder =
        new Running(
            after(
                script,
                Shell.command("sh", "-c", "echo made; exec cat").directory(folder.toFile())));
    holder.awaitLine("made");
    return holder;
  }

  /** Runs another command with the mounts of one that is running. */
  static ProcessBuilder beside(Running holder, ProcessBuilder command) {
    command
        .command()
        .addAll(
            0,
            List.of(
                "nsenter", "--mount", "--wd", "--target", Long.toString(holder.process().pid())));
    return command;
  }
}
