package dev.reckoner.sim.watch.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorCommandTest {
  @ParameterizedTest
  @CsvSource({
    "--broker 127.0.0.1:1883, --broker: expected tcp://",
    "--broker tcp://me:s3cret@127.0.0.1, --broker: must not hold a user or password",
    "--broker ssl://127.0.0.1 --ca-file absent.crt, --ca-file: no such file",
    "--broker tcp://127.0.0.1 --history x --no-history, but not both",
    "--broker tcp://127.0.0.1 --listen 127.0.0.1:0 --history pom.xml, cannot keep the history in pom.xml",
    "--broker tcp://127.0.0.1 --listen 8080, expected an IPv4 address and a port"
  })
  void refusesBadOptionsInOneLine(String options, String why) {
    assertThat(Console.run("monitor " + options).refusal()).contains(why).doesNotContain("s3cret");
  }

  @Test
  void refusesAPortInUse() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + taken.getLocalPort();
      assertThat(
              Console.run("monitor --broker tcp://" + address + " --listen " + address).refusal())
          .contains("cannot serve the page at " + address);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GET /, localhost:1, 200",
    "GET /metrics, 127.0.0.1, 200",
    "GET /fleet.json, elsewhere.example, 403",
    "GET /absent, localhost, 404",
    "POST /, localhost, 405"
  })
  void answersOnlyWhatItShould(String request, String host, int status) throws IOException {
    try (ServerSocket silentBroker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Monitor monitor =
            Monitor.start(
                MqttSettings.of("tcp://127.0.0.1:" + silentBroker.getLocalPort()),
                Addresses.parse("127.0.0.1:0"),
                null);
        Socket socket =
            new Socket(InetAddress.getLoopbackAddress(), URI.create(monitor.url()).getPort())) {
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.0\r\nHost: " + host + "\r\n\r\n")
                  .getBytes(StandardCharsets.UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
          .startsWith("HTTP/1.1 " + status);
    }
  }
}
