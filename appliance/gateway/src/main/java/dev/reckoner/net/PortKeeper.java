package dev.reckoner.net;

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

  public PortKeeper(BoxLoop loop, FigureValues<CoreFigure> counters) {
    this.loop = loop;
    this.counters = counters;
  }

  /** Opens every port, or throws. A named interface that has no address yet is waited for. */
  public void open(List<Port> ports) {
    for (Port port : ports) {
      Listen listen = port.listen();
      try {
        if (listen.device() != null) {
          if (!Link.exists(listen.device())) {
            throw new IOException("there is no such interface");
          }
          Transport.checkCanHonour(listen);
        }
        Link link = Link.find(listen);
        if (link != null) {
          reopen(port, link);
        } else if (listen.device() == null) {
          throw new IOException(
              "no interface has this address; if it comes up later, name it with `interface`");
        } else {
          Logger.warn("{} is waiting for its interface to get its address", listen);
        }
        links.put(port, Optional.ofNullable(link));
      } catch (IOException e) {
        throw new BadInputException(
            listen.setting() + ": cannot listen on " + listen + ": " + plainly(e), e);
      }
    }
    countDown();
    if (ports.stream()
        .anyMatch(port -> !port.listen().address().getAddress().isLoopbackAddress())) {
      var unused = watcher.scheduleWithFixedDelay(this::follow, 1, 1, TimeUnit.SECONDS);
    }
  }

  private static String plainly(IOException cause) {
    String message = String.valueOf(cause.getMessage());
    return message.contains("in use") ? "the port is in use" : message;
  }

  private void follow() {
    links.replaceAll(this::followed);
    links.keySet().forEach(Port::lookAround);
    countDown();
  }

  /** A port whose link has gone stays open: it works again if the same link comes back. */
  private Optional<Link> followed(Port port, Optional<Link> before) {
    try {
      Link link = Link.find(port.listen());
      if (link == null && before.isPresent()) {
        Logger.warn("{} has lost its interface or address", port.listen());
      } else if (link != null && !before.equals(Optional.of(link))) {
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
    Optional<IOException> failure =
        loop.call(
                () -> {
                  port.close();
                  try {
                    port.open(link);
                    return Optional.<IOException>empty();
                  } catch (IOException | ChannelException e) {
                    port.close();
                    return Optional.of(new IOException(e.getMessage(), e));
                  }
                })
            .join();
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  @Override
  public void close() {
    watcher.shutdownNow();
  }
}
