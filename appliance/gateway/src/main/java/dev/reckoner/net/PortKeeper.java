package dev.reckoner.net;

import static java.util.Objects.requireNonNull;

import dev.reckoner.config.Listen;
import dev.reckoner.input.BadInputException;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import io.netty.channel.ChannelException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.tinylog.Logger;

/** Opens the box's ports, and opens them again when a link comes up late or comes back. */
public final class PortKeeper implements AutoCloseable {
  private final BoxLoop loop;
  private final FigureValues<CoreFigure> counters;
  private final ScheduledExecutorService watcher =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons("links"));

  /** The link that each port is open on; empty while it waits for one. */
  private final Map<Port, Optional<Link>> links = new LinkedHashMap<>();

  /** A port that cannot open is tried every second, but each cause is logged once. */
  private final Map<Port, String> loggedFailures = new HashMap<>();

  private boolean watching;

  public PortKeeper(BoxLoop loop, FigureValues<CoreFigure> counters) {
    this.loop = loop;
    this.counters = counters;
  }

  /**
   * Makes these the open ports, and runs a task on the box's thread before any is read. If one
   * cannot open it throws, and all stays as it was. A named interface that has no address yet is
   * waited for.
   */
  public synchronized void change(List<Port> ports, Runnable task) {
    Map<Port, Optional<Link>> next = new LinkedHashMap<>();
    for (Port port : ports) {
      next.put(port, links.containsKey(port) ? links.get(port) : firstLink(port));
    }
    List<Port> leaving = links.keySet().stream().filter(port -> !next.containsKey(port)).toList();
    if (!Transport.NATIVE && !leaving.isEmpty()) {
      // Java's own sockets keep their ports until the loop's next turn.
      loop.call(() -> close(leaving)).join();
      loop.afterNextTurn().join();
    }
    Optional<BadInputException> refusal = loop.call(() -> swap(leaving, next, task)).join();
    if (refusal.isEmpty()) {
      links.clear();
      links.putAll(next);
      loggedFailures.keySet().retainAll(ports);
    }
    countDown();
    boolean mayChange =
        links.containsValue(Optional.empty())
            || links.keySet().stream().anyMatch(port -> !port.listen().isLoopback());
    if (!watching && mayChange) {
      watching = true;
      var unused = watcher.scheduleWithFixedDelay(this::follow, 1, 1, TimeUnit.SECONDS);
    }
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }

  private static Optional<Link> firstLink(Port port) {
    Listen listen = port.listen();
    try {
      if (listen.device() != null) {
        if (!Link.exists(listen.device())) {
          throw new IOException("there is no such interface");
        }
        Transport.checkCanHonour(listen);
      }
      Link link = Link.find(listen);
      if (link == null && listen.device() == null) {
        throw new IOException(
            "no interface has this address; if it comes up later, name it with `interface`");
      }
      if (link == null) {
        Logger.warn("{} is waiting for its interface to get its address", listen);
      }
      return Optional.ofNullable(link);
    } catch (IOException e) {
      throw cannotListen(port, e);
    }
  }

  /** On the box's thread. The old ports close first, since a new one may need the same number. */
  private Optional<BadInputException> swap(
      List<Port> leaving, Map<Port, Optional<Link>> next, Runnable task) {
    List<Port> coming = next.keySet().stream().filter(port -> !links.containsKey(port)).toList();
    close(leaving);
    for (Port port : coming) {
      Optional<IOException> failure =
          requireNonNull(next.get(port)).flatMap(link -> open(port, link));
      if (failure.isPresent()) {
        close(coming);
        // One that cannot open again is left to the watcher.
        leaving.forEach(
            old ->
                links.computeIfPresent(
                    old, (key, had) -> had.filter(link -> open(old, link).isEmpty())));
        return Optional.of(cannotListen(port, failure.get()));
      }
    }
    task.run();
    return Optional.empty();
  }

  private static List<Port> close(List<Port> ports) {
    ports.forEach(Port::close);
    return ports;
  }

  private static BadInputException cannotListen(Port port, IOException cause) {
    return new BadInputException(
        port.listen().setting() + ": cannot listen on " + port.listen() + ": " + plainly(cause),
        cause);
  }

  private static String plainly(IOException cause) {
    return String.valueOf(cause.getMessage())
        .replaceFirst(".*Address already in use.*", "the port is in use");
  }

  private synchronized void follow() {
    links.replaceAll(this::followed);
    countDown();
  }

  /** A port whose link has gone stays open: it works again if the same link comes back. */
  private Optional<Link> followed(Port port, Optional<Link> before) {
    try {
      boolean stale = port.lookAround();
      Link link = Link.find(port.listen());
      if (link == null && before.isPresent()) {
        Logger.warn("{} has lost its interface or address", port.listen());
      } else if (link != null && (stale || !before.equals(Optional.of(link)))) {
        reopen(port, link);
        Logger.info("listening on {}", port.listen());
      }
      loggedFailures.remove(port);
      return Optional.ofNullable(link);
    } catch (IOException e) {
      String why = plainly(e);
      if (!why.equals(loggedFailures.put(port, why))) {
        Logger.warn("cannot listen on {}: {}", port.listen(), why);
      }
      return Optional.empty();
    }
  }

  private void countDown() {
    long down = links.values().stream().filter(Optional::isEmpty).count();
    var unused =
        loop.call(
            () -> {
              counters.set(CoreFigure.PORTS_DOWN, down);
              return down;
            });
  }

  private void reopen(Port port, Link link) throws IOException {
    Optional<IOException> failure = loop.call(() -> open(port, link)).join();
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  /** On the box's thread. Returns the failure, if any. */
  private static Optional<IOException> open(Port port, Link link) {
    port.close();
    try {
      port.open(link);
      return Optional.empty();
    } catch (IOException | ChannelException e) {
      port.close();
      return Optional.of(new IOException(e.getMessage(), e));
    }
  }

  @Override
  public void close() {
    watcher.shutdownNow();
  }
}
