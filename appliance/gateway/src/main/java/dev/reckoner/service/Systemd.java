package dev.reckoner.service;

import dev.reckoner.net.BoxLog;
import dev.reckoner.net.Threads;
import dev.reckoner.net.Transport;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.unix.Socket;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Tells systemd how the service is, as sd_notify(3) describes. Elsewhere it does nothing. */
public final class Systemd implements AutoCloseable {
  /** Several looks in each period, so that one late look does not cost a restart. */
  private static final int LOOKS_PER_PERIOD = 4;

  private final @Nullable String socketPath;
  private final long watchdogMicros;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons("watchdog"));
  private long framesAtLastLook;
  private boolean stalled;

  public Systemd(Map<String, String> environment) {
    socketPath = environment.get("NOTIFY_SOCKET");
    String ownPid = Long.toString(ProcessHandle.current().pid());
    String period = environment.getOrDefault("WATCHDOG_USEC", "");
    boolean watched = environment.getOrDefault("WATCHDOG_PID", ownPid).equals(ownPid);
    watchdogMicros = watched && period.matches("\\d{1,18}") ? Long.parseLong(period) : 0;
  }

  /** Says that the box is ready, and from then on feeds the watchdog while the count rises. */
  public void ready(String status, LongSupplier framesRun) {
    send("READY=1\nSTATUS=" + status);
    long lookMicros = watchdogMicros / LOOKS_PER_PERIOD;
    if (socketPath != null && lookMicros > 0) {
      var unused =
          timer.scheduleWithFixedDelay(
              () -> look(framesRun.getAsLong()), lookMicros, lookMicros, TimeUnit.MICROSECONDS);
    }
  }

  private void look(long frames) {
    boolean wasStalled = stalled;
    stalled = frames == framesAtLastLook;
    framesAtLastLook = frames;
    if (!stalled) {
      send("WATCHDOG=1");
    } else if (!wasStalled) {
      BoxLog.warn("no frame has run since the last look, so the watchdog goes unfed");
    }
  }

  private void send(String message) {
    if (socketPath == null) {
      return;
    }
    // The JDK has no Unix datagram sockets.
    if (!Transport.NATIVE) {
      BoxLog.warn("cannot notify systemd without Netty's native library; run reckoner doctor");
      return;
    }
    byte[] bytes = message.getBytes(StandardCharsets.UTF_8);
    Socket socket = Socket.newSocketDomainDgram();
    try (Closeable unused = socket::close) {
      socket.connect(new DomainSocketAddress(socketPath.replaceFirst("^@", "\0")));
      socket.send(ByteBuffer.allocateDirect(bytes.length).put(bytes), 0, bytes.length);
    } catch (IOException e) {
      BoxLog.warn("cannot notify systemd at " + socketPath + ": " + e.getMessage());
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
    send("STOPPING=1");
  }
}
