package dev.reckoner.deploy;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;

/** A throwaway view of this machine, where a package can be installed and nothing is changed. */
final class ScratchRoot implements AutoCloseable {
  private final Running holder;
  private final long firstPid;

  ScratchRoot(Path emptyFolder) throws IOException {
    Needs.root();
    Needs.program("ip");
    holder =
        new Running(
            Shell.command(
                Needs.program("unshare"),
                "--mount",
                "--net",
                "--pid",
                "--kill-child",
                "sh",
                Needs.ROOT.resolve("deploy/system-tests/src/test/sh/scratch-root"),
                emptyFolder,
                Needs.ROOT));
    Running.eventually()
        .until(() -> holder.lines().contains("made") || !holder.process().isAlive());
    Needs.that(holder.process().isAlive(), "an overlay in a mount namespace: " + holder.lines());
    firstPid = holder.process().children().findFirst().orElseThrow().pid();
  }

  /** How this JVM reaches a file in there. */
  Path file(String path) {
    return Path.of("/proc/" + firstPid + "/root", path);
  }

  ProcessBuilder command(String script) {
    return Shell.command(
        "nsenter",
        "--target",
        firstPid,
        "--mount",
        "--net",
        "--pid",
        "--root",
        "--wd",
        "env",
        "-i",
        "PATH=/usr/sbin:/usr/bin:/sbin:/bin",
        "sh",
        "-ec",
        script);
  }

  String run(String script) throws IOException {
    return Shell.run(command(script));
  }

  @Override
  public void close() {
    holder.close();
  }
}
