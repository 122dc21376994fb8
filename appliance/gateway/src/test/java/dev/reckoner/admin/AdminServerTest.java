package dev.reckoner.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class AdminServerTest {
  private static final int MIB = 1 << 20;

  @TempDir Path folder;

  private AdminServer serve(AdminServer.Handler handler) {
    AdminServer server = AdminServer.bind(folder.resolve("admin"), "box.toml");
    server.serve(Map.of("try", handler));
    return server;
  }

  @Test
  void aBodyReachesTheClientWhileItIsStillBeingWritten() throws IOException {
    CompletableFuture<Boolean> firstHalfRead = new CompletableFuture<>();
    try (AdminServer server =
            serve(
                (argument, body) -> {
                  body.write(new byte[MIB]);
                  firstHalfRead.join();
                  body.write(new byte[MIB]);
                });
        SocketChannel client = SocketChannel.open(UnixDomainSocketAddress.of(server.path()))) {
      client.write(StandardCharsets.UTF_8.encode("try"));
      client.shutdownOutput();
      InputStream reply = Channels.newInputStream(client);
      assertThat(reply.readNBytes(3 + MIB)).startsWith('o', 'k', '\n').hasSize(3 + MIB);
      firstHalfRead.complete(true);
      assertThat(reply.readAllBytes()).hasSize(MIB);
    }
  }

  @Test
  void aRefusalTakesThePlaceOfTheReplyAsOneLine() {
    try (AdminServer server =
        serve(
            (argument, body) -> {
              throw new BadInputException("not " + argument);
            })) {
      assertThatThrownBy(() -> AdminClient.ask(server.path(), "try", "this\none"))
          .hasMessage("not this one");
      assertThatThrownBy(() -> AdminClient.ask(server.path(), "other", ""))
          .hasMessage("the box does not know this command");
    }
  }

  @Test
  void anEmptyBodyIsStillAnAnswer() {
    try (AdminServer server = serve((argument, body) -> {})) {
      assertThat(AdminClient.ask(server.path(), "try", "")).isEmpty();
    }
  }
}
