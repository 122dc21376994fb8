package dev.reckoner.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A real Mosquitto on a free port of the loopback interface. */
public final class Mosquitto implements AutoCloseable {
  public static final Duration PATIENCE = Duration.ofSeconds(30);
  public static final String OPEN = "allow_anonymous true";

  private final String program = Needs.program("mosquitto");
  private final Path folder;
  private final int port;
  private Process process;

  /** Picks the port, and does not start yet. */
  public Mosquitto(Path folder) throws IOException {
    this.folder = folder;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  /** Starts with these lines of configuration, and waits until it listens. */
  public Mosquitto start(String... settings) throws IOException {
    Path config = folder.resolve("mosquitto.conf");
    Files.writeString(
        config,
        "user %s\nlistener %d 127.0.0.1\n%s\n"
            .formatted(System.getProperty("user.name"), port, String.join("\n", settings)));
    process =
        new ProcessBuilder(program, "-c", config.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("mosquitto.log").toFile())
            .start();
    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    return this;
  }

  /** Starts a broker that lets in only this user. */
  public Mosquitto startWithLogin(String user, String password, String... settings)
      throws Exception {
    run(folder, "mosquitto_passwd", "-c", "-b", "passwords", user, password);
    return start("allow_anonymous false", "password_file passwords", String.join("\n", settings));
  }

  public int port() {
    return port;
  }

  public String url() {
    return "tcp://127.0.0.1:" + port;
  }

  /**
   * STOP stalls the broker with its connections open, CONT lets it go on, and HUP reloads its ACL.
   */
  public void signal(String name) throws Exception {
    run(folder, "sh", "-c", "kill -" + name + " " + process.pid());
  }

  /** Runs an installed program in a folder, and expects it to succeed. */
  static void run(Path folder, String... command) throws Exception {
    command[0] = Needs.program(command[0]);
    Process run =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(run.waitFor()).as(output).isZero();
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }
}
