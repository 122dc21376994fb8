package dev.reckoner.admin;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.box.ListedEntity;
import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.BufferUnderflowException;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Asks the running box something, as {@link AdminServer} expects. */
public final class AdminClient {
  private AdminClient() {}

  /** Returns the body of the reply; throws {@link BadInputException} for any failure. */
  public static byte[] ask(@Nullable Path configured, String command, String argument) {
    if (argument.getBytes(StandardCharsets.UTF_8).length > AdminServer.MAX_ARGUMENT_BYTES) {
      throw new BadInputException(
          "the argument of "
              + command
              + " is over "
              + AdminServer.MAX_ARGUMENT_BYTES
              + " bytes long");
    }
    String failure = "";
    for (Path path : AdminSocket.forClient(configured)) {
      try (SocketChannel box = SocketChannel.open(UnixDomainSocketAddress.of(path))) {
        return exchange(box, command + " " + argument);
      } catch (ClosedChannelException e) {
        throw new BadInputException(
            "the box at " + path + " did not answer in " + AdminServer.TIMEOUT_S + " s", e);
      } catch (IOException e) {
        failure = "no box answers at " + path + ": " + e.getMessage();
      }
    }
    throw new BadInputException(failure);
  }

  /** As {@link #ask}, for the status: every figure, by key. */
  public static Map<String, Object> status(@Nullable Path configured) {
    try {
      return JSON.std.mapFrom(ask(configured, "status", ""));
    } catch (IOException e) {
      throw new BadInputException("the box's status is not JSON: " + e.getMessage(), e);
    }
  }

  /** As {@link #ask}, for what the box is busy with. */
  public static Activity activity(@Nullable Path configured) {
    try {
      return JSON.std.beanFrom(Activity.class, ask(configured, "activity", ""));
    } catch (IOException e) {
      throw new BadInputException("the box's activity is not JSON: " + e.getMessage(), e);
    }
  }

  /** As {@link #ask}, for the live entities that match a pattern. */
  public static List<ListedEntity> entities(@Nullable Path configured, String pattern) {
    try {
      return ListedEntity.readAll(ask(configured, "entities", pattern));
    } catch (BufferUnderflowException e) {
      throw new BadInputException("the box broke off its list of entities", e);
    }
  }

  private static byte[] exchange(SocketChannel box, String request) throws IOException {
    CompletableFuture.delayedExecutor(AdminServer.TIMEOUT_S, TimeUnit.SECONDS)
        .execute(() -> IOUtils.closeQuietly(box));
    box.write(StandardCharsets.UTF_8.encode(request));
    box.shutdownOutput();
    byte[] reply = Channels.newInputStream(box).readAllBytes();
    int end = 0;
    while (end < reply.length && reply[end] != '\n') {
      end++;
    }
    String head = new String(reply, 0, end, StandardCharsets.UTF_8);
    if (end == reply.length || !head.equals(AdminServer.OK)) {
      throw new BadInputException(
          head.isEmpty() ? "the box closed the connection without an answer" : head);
    }
    return Arrays.copyOfRange(reply, end + 1, reply.length);
  }
}
