package dev.reckoner.admin;

import dev.reckoner.input.BadInputException;
import dev.reckoner.net.Threads;
import dev.reckoner.output.Terminal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/**
 * Answers commands on a Unix socket. A request is a word, a space and an argument, ended by closing
 * that direction. The reply is a line, {@code ok} or an error, and then the body.
 */
public final class AdminServer implements AutoCloseable {
  /**
   * Writes the body of the reply. To refuse, it throws {@link BadInputException} before it has
   * written anything.
   */
  @FunctionalInterface
  public interface Handler {
    void answer(String argument, OutputStream body) throws IOException;
  }

  static final String OK = "ok";
  static final int TIMEOUT_S = 10;

  static final int MAX_ARGUMENT_BYTES = 1000;
  private static final int MAX_REQUEST_BYTES = MAX_ARGUMENT_BYTES + 24;
  private static final int MAX_CLIENTS = 4;

  private final Path path;
  private final ServerSocketChannel server;
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(MAX_CLIENTS + 1, Threads.daemons("admin"));

  private AdminServer(Path path, ServerSocketChannel server) {
    this.path = path;
    this.server = server;
  }

  /** Takes the socket, replacing one that a dead box left behind. */
  public static AdminServer bind(@Nullable Path configured, String file) {
    try {
      Path path = AdminSocket.forServer(configured);
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
        refuseIfInUse(path);
        Files.delete(path);
      }
      return new AdminServer(
          path,
          ServerSocketChannel.open(StandardProtocolFamily.UNIX)
              .bind(UnixDomainSocketAddress.of(path)));
    } catch (IOException e) {
      throw new BadInputException(
          file
              + ": admin.socket: cannot listen: "
              + (e instanceof AccessDeniedException ? "permission denied for " : "")
              + e.getMessage(),
          e);
    }
  }

  private static void refuseIfInUse(Path path) throws IOException {
    if (!Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
        .isOther()) {
      throw new IOException(path + " exists, and is not a socket");
    }
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(path)).close();
    } catch (ConnectException nobodyListens) {
      return;
    }
    throw new IOException(path + " is in use by another box; give each its own");
  }

  public Path path() {
    return path;
  }

  /** Starts answering. */
  public void serve(Map<String, Handler> handlers) {
    for (int i = 0; i < MAX_CLIENTS; i++) {
      threads.execute(
          () -> {
            while (server.isOpen()) {
              serveOne(handlers);
            }
          });
    }
  }

  private void serveOne(Map<String, Handler> handlers) {
    try (SocketChannel client = server.accept()) {
      var deadline =
          threads.schedule(() -> IOUtils.closeQuietly(client), TIMEOUT_S, TimeUnit.SECONDS);
      String[] request =
          new String(
                  Channels.newInputStream(client).readNBytes(MAX_REQUEST_BYTES),
                  StandardCharsets.UTF_8)
              .split(" ", 2);
      reply(
          handlers.getOrDefault(request[0], AdminServer::unknown),
          request.length > 1 ? request[1] : "",
          Channels.newOutputStream(client));
      deadline.cancel(false);
    } catch (IOException | RejectedExecutionException e) {
      Logger.debug(e, "an admin client went away");
    }
  }

  private static void reply(Handler handler, String argument, OutputStream client)
      throws IOException {
    // The first line waits in this buffer, so a refusal can still take its place.
    OutputStream accepted = new BufferedOutputStream(client);
    accepted.write(line(OK));
    try {
      handler.answer(argument, accepted);
      accepted.flush();
    } catch (BadInputException | CompletionException e) {
      client.write(line(String.valueOf(e.getMessage())));
    }
  }

  static byte[] line(String text) {
    return (Terminal.oneLine(text) + "\n").getBytes(StandardCharsets.UTF_8);
  }

  private static void unknown(String argument, OutputStream body) {
    throw new BadInputException("the box does not know this command");
  }

  @Override
  public void close() {
    threads.shutdownNow();
    try {
      server.close();
      Files.deleteIfExists(path);
    } catch (IOException e) {
      Logger.warn("cannot remove {}: {}", path, e.getMessage());
    }
  }
}
