package dev.reckoner.sim.box;

import static java.util.Objects.requireNonNull;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.input.Addresses;
import dev.reckoner.net.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** A real {@code reckoner run} in its own JVM, with the options that the launcher gives it. */
public final class BoxProcess implements AutoCloseable {
  /** Settings that keep a box on loopback, on ports that the system picks. */
  public static final String LOOPBACK =
      "lan.listen = \"127.0.0.1:0\"\nframes.listen = \"127.0.0.1:0\"\n";

  private static final Pattern LISTENER = Pattern.compile("(\\S+)=(\\S+:\\d+)");
  private static final int START_WITHIN_S = 60;

  private final Path folder;
  private final Process process;
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final CompletableFuture<String> readyLine = new CompletableFuture<>();
  private final Map<String, InetSocketAddress> addresses = new HashMap<>();

  private BoxProcess(String toml, List<String> jvmOptions, UnaryOperator<ProcessBuilder> wrap)
      throws IOException {
    folder = Files.createTempDirectory("reckoner");
    writeConfig(toml);
    process =
        wrap.apply(
                Jvm.command(
                    Jvm.boxOptions(jvmOptions),
                    Reckoner.class,
                    "run",
                    "--config",
                    configFile().toString()))
            .redirectErrorStream(true)
            .start();
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(process.toHandle()::destroy));
    } catch (IllegalStateException alreadyExiting) {
      process.toHandle().destroy();
    }
    Threads.daemons("box-log").newThread(this::readLog).start();
  }

  /** Starts a box and waits until it is ready. The admin socket is added to the settings. */
  public static BoxProcess start(String toml, String... jvmOptions) throws IOException {
    return awaitReady(new BoxProcess(toml, List.of(jvmOptions), UnaryOperator.identity()));
  }

  /** The same, by way of a program such as {@code nsenter} that {@code wrap} puts first. */
  public static BoxProcess start(String toml, UnaryOperator<ProcessBuilder> wrap)
      throws IOException {
    return awaitReady(new BoxProcess(toml, List.of(), wrap));
  }

  private static BoxProcess awaitReady(BoxProcess box) throws IOException {
    String ready = box.readyLine.completeOnTimeout("", START_WITHIN_S, TimeUnit.SECONDS).join();
    if (ready.isEmpty()) {
      box.close();
      throw new IOException("the box did not start: " + String.join("; ", box.log));
    }
    LISTENER
        .matcher(ready)
        .results()
        .forEach(found -> box.addresses.put(found.group(1), Addresses.parse(found.group(2))));
    return box;
  }

  private void readLog() {
    process
        .inputReader(StandardCharsets.UTF_8)
        .lines()
        .forEach(
            line -> {
              log.add(line);
              if (line.contains(" ready: ")) {
                readyLine.complete(line);
              }
            });
    readyLine.complete("");
  }

  /** Replaces the configuration file, as for a reload. */
  public void writeConfig(String toml) throws IOException {
    Files.writeString(configFile(), "admin.socket = '" + adminSocket() + "'\n" + toml);
  }

  public Path configFile() {
    return folder.resolve("box.toml");
  }

  public Path adminSocket() {
    return folder.resolve("admin");
  }

  /** Where "lan", "frames" or a named host's port listens. */
  public InetSocketAddress address(String name) {
    return requireNonNull(addresses.get(name), name);
  }

  public Map<String, Object> status() {
    return AdminClient.status(adminSocket());
  }

  /** One number from the status. */
  public long figure(String key) {
    return ((Number) requireNonNull(status().get(key), key)).longValue();
  }

  public List<String> log() {
    return List.copyOf(log);
  }

  public Process process() {
    return process;
  }

  @Override
  public void close() throws IOException {
    process.toHandle().destroy();
    if (process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join().isAlive()) {
      process.destroyForcibly();
    }

    PathUtils.deleteDirectory(folder);
  }
}
