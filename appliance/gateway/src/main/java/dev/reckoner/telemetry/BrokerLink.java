package dev.reckoner.telemetry;

import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import dev.reckoner.output.Terminal;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.tinylog.Logger;

/** Keeps a connection to a broker on a thread of its own, whatever the broker does. */
public final class BrokerLink<C extends PublishingConnection> implements AutoCloseable {
  /** Makes each connection. */
  public interface Opener<C> {
    C open() throws IOException;
  }

  /** What to do with each connection. It ends by throwing, or by returning once the link closes. */
  public interface Session<C> {
    void serve(C connection) throws IOException;
  }

  private static final long RETRY_NANOS = 2 * Nanos.SECOND;
  private static final long CLOSE_WITHIN_MILLIS = 400;

  private final String url;
  private final Opener<C> opener;
  private final Session<C> session;
  private final Thread thread = Threads.daemons("mqtt").newThread(this::run);
  private final AtomicLong connections = new AtomicLong();
  private volatile boolean open = true;
  private volatile boolean connected;
  private volatile String problem = "";

  public BrokerLink(String url, Opener<C> opener, Session<C> session) {
    this.url = url;
    this.opener = opener;
    this.session = session;
  }

  public void start() {
    thread.start();
  }

  public boolean isConnected() {
    return connected;
  }

  /** Why there is no connection; empty while there is one, and before the first attempt ends. */
  public String problem() {
    return problem;
  }

  long connections() {
    return connections.get();
  }

  /** For a session: waits up to a second for {@link #wake}; false once the link is closing. */
  public boolean awaitWork() {
    if (open) {
      LockSupport.parkNanos(Nanos.SECOND);
    }
    return open;
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  // Paho's own reconnection never retries a first attempt, and backs off to minutes.
  private void run() {
    while (open) {
      // Two boxes of one name oust each other. If they kept in step, one might never be heard.
      long retryAtNanos =
          System.nanoTime() + RETRY_NANOS - ThreadLocalRandom.current().nextLong(RETRY_NANOS / 4);
      attempt();
      while (open && retryAtNanos - System.nanoTime() > 0) {
        LockSupport.parkNanos(retryAtNanos - System.nanoTime());
      }
    }
  }

  private void attempt() {
    try (C connection = opener.open()) {
      problem = "";
      connections.incrementAndGet();
      connected = true;
      Logger.info("MQTT: connected to {}", url);
      session.serve(connection);
      connection.sayGoodbye();
    } catch (IOException e) {
      String why = Terminal.oneLine(String.valueOf(e.getMessage()));
      if (open && !why.equals(problem)) {
        Logger.warn("MQTT: {}: {}; will keep trying", url, why);
      }
      problem = why;
    } finally {
      connected = false;
    }
  }

  /** Gives a connected session a moment to finish. A stalled broker cannot hold up the exit. */
  @Override
  public void close() {
    open = false;
    wake();
    try {
      if (connected) {
        thread.join(CLOSE_WITHIN_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
