package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.cli.Reckoner;
import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The configuration files that the package ships. */
final class ExamplesTest {
  private static final Path EXAMPLES = Needs.ROOT.resolve("deploy/examples");

  @TempDir Path folder;

  private static ProcessBuilder reckoner(String command, Path config) throws IOException {
    return Jvm.command(
        Jvm.boxOptions(List.of()), Reckoner.class, command, "--config", config.toString());
  }

  @Test
  void theInstalledFileSendsNothingAndServesThisMachineOnly() {
    Config config = Config.load(Needs.ROOT.resolve("deploy/reckoner.toml"));
    assertThat(config.lan().sendTo()).isNull();
    assertThat(config.disHosts()).isEmpty();
    assertThat(config.mqtt().broker()).isNull();
    assertThat(config.framePorts())
        .allMatch(port -> port.listen().address().getAddress().isLoopbackAddress());
  }

  @Test
  void theExamplePassesCheckAndMatchesTheNetworkProfiles() throws IOException {
    Path file = EXAMPLES.resolve("two-ports.toml");
    assertThat(Shell.run(reckoner("check", file))).contains("name = \"cockpit\"");

    Config config = Config.load(file);
    assertThat(config.lan().sendTo()).isNull();
    assertThat(EXAMPLES.resolve("reckoner-lan.nmconnection"))
        .content()
        .contains("interface-name=" + config.lan().listens().get(0).device());
    for (Listen listen :
        List.of(config.framePorts().get(0).listen(), config.disHosts().get(0).listens().get(0))) {
      assertThat(EXAMPLES.resolve("reckoner-host.nmconnection"))
          .content()
          .contains(
              "interface-name=" + listen.device(),
              "address1=" + listen.address().getHostString() + "/");
    }
  }

  @Test
  void theExamplePassesCheckWithEverySettingSwitchedOn() throws IOException {
    makeSecrets();
    Path file = Files.writeString(folder.resolve("all.toml"), everySetting());
    assertThat(Shell.run(reckoner("check", file)))
        .contains("enabled = true", "range_m = 80000", "username = \"box-1\"");
  }

  @Test
  void theBrokerTakesEachBoxOverTlsUnderItsOwnTopicsOnly() throws IOException {
    makeSecrets();
    Path passwords =
        Files.writeString(
            folder.resolve("reckoner.passwords"), "box-1:secret\nbox-2:secret\nmonitor:secret\n");
    Shell.run(Needs.program("mosquitto_passwd"), "-U", passwords);
    PathUtils.copyFileToDirectory(EXAMPLES.resolve("reckoner.acl"), folder);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path brokerConfig =
        Files.writeString(
            folder.resolve("mosquitto.conf"),
            "user "
                + System.getProperty("user.name")
                + "\n"
                + Files.readString(EXAMPLES.resolve("mosquitto.conf"))
                    .replace("/etc/mosquitto", folder.toString())
                    .replace("listener 8883", "listener " + port + " 127.0.0.1"));
    String example = everySetting();
    Path config =
        Files.writeString(
            folder.resolve("box.toml"),
            "name = 'box-1'\nadmin.socket = '"
                + folder.resolve("admin")
                + "'\n"
                + BoxProcess.LOOPBACK
                + example
                    .substring(example.indexOf("[mqtt]"))
                    .replace("broker.example:8883", "127.0.0.1:" + port));
    Function<String, ProcessBuilder> client =
        words ->
            Shell.command(
                    "sh",
                    "-c",
                    "exec " + words + " -V 5 -h 127.0.0.1 -p " + port + " --cafile mqtt-ca.pem")
                .directory(folder.toFile());
    Needs.program("mosquitto_pub");

    try (Running broker =
        new Running(Shell.command(Needs.program("mosquitto"), "-c", brokerConfig))) {
      broker.awaitLine(" running");
      try (Running box = new Running(reckoner("run", config))) {
        box.awaitLine(" ready: ");
        assertThat(
                Shell.run(
                    client.apply(
                        "mosquitto_sub -u monitor -P secret -t reckoner/box-1/status -C 1 -W 60")))
            .isEqualTo("online\n");
        assertThat(Shell.attempt(reckoner("doctor", config)).output())
            .contains("accepts the login", "running, with 0 entities");
      }
      String forge = "mosquitto_pub -q 1 -t reckoner/box-1/status -m online";
      assertThat(Shell.run(client.apply(forge + " -u box-1 -P secret"))).isEmpty();
      for (String login : List.of(" -u box-2 -P secret", " -u monitor -P secret", "")) {
        assertThat(Shell.attempt(client.apply(forge + login)).output())
            .as(login)
            .contains("Not authorized");
      }
    }
  }

  private static String everySetting() throws IOException {
    return Files.readString(EXAMPLES.resolve("two-ports.toml")).replaceAll("(?m)^#(?=\\S)", "");
  }

  /** As docs/install.md does it. */
  private void makeSecrets() throws IOException {
    Shell.run(
        Needs.program("openssl"),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=broker",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-keyout",
        folder.resolve("broker.key"),
        "-out",
        folder.resolve("broker.pem"));
    Files.copy(folder.resolve("broker.pem"), folder.resolve("mqtt-ca.pem"));
    Files.writeString(folder.resolve("mqtt-password"), "secret\n");
  }
}
