package dev.reckoner.net;

import dev.reckoner.math.Nanos;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.unix.IntegerUnixChannelOption;
import java.net.PortUnreachableException;
import org.jspecify.annotations.Nullable;

/**
 * What the network says of the datagrams that one outlet sends: that there is no route, that the
 * host does not answer, or that nothing listens there. Box thread only.
 */
final class SendFailures {
  /** From Linux's in.h. With it, a socket is told of the ICMP errors that its datagrams cause. */
  private static final ChannelOption<Integer> IP_RECVERR =
      new IntegerUnixChannelOption("IP_RECVERR", 0, 11);

  /**
   * Each report costs an exception and a datagram, so after one the socket asks for none this long.
   */
  private static final long DEAF_NANOS = 500 * Nanos.MILLISECOND;

  /** Linux takes 3 s to find that an address on its own network does not answer. */
  private static final long REPORTED_WITHIN_NANOS = 4 * Nanos.SECOND;

  private final String destination;
  private final BoxLoop loop;
  private @Nullable Channel watched;
  private boolean hearsReports;
  private String lastProblem = "";
  private long failedAtNanos = -Nanos.NEVER;

  /**
   * When the problem is over, unless there is another failure. Only a further send can show that.
   */
  private long overAtNanos;

  private long untaken;

  SendFailures(String destination, BoxLoop loop) {
    this.destination = destination;
    this.loop = loop;
  }

  /** Asks for reports from beyond this machine on the given socket, or on none. */
  void watch(@Nullable Channel channel) {
    hearReports(false);
    watched = Transport.NATIVE ? channel : null;
  }

  void beforeSend(long nowNanos) {
    if (!hearsReports && nowNanos - failedAtNanos >= DEAF_NANOS) {
      hearReports(true);
      overAtNanos = Math.min(overAtNanos, nowNanos + REPORTED_WITHIN_NANOS);
    }
  }

  void failed(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    boolean refused = cause instanceof PortUnreachableException || message.contains("refused");
    failed(
        refused
            ? "nothing listens there"
            : message.substring(message.lastIndexOf(':') + 1).strip());
  }

  void failed(String cause) {
    long nowNanos = loop.nowNanos();
    boolean isNews = nowNanos >= overAtNanos;
    lastProblem = "cannot send to " + destination + ": " + cause;
    untaken++;
    failedAtNanos = nowNanos;
    overAtNanos = Nanos.NEVER;
    hearReports(false);
    if (isNews) {
      BoxLog.warn(lastProblem);
    }
  }

  /**
   * Call when the socket woke with nothing to read, as it does for ever while a report is queued.
   */
  void wokeForNothing() {
    if (hearsReports) {
      hearReports(false);
      hearReports(true);
    }
  }

  /** Netty cannot read the queue of reports, but turning them off empties it. */
  private void hearReports(boolean on) {
    hearsReports = on;
    if (watched != null && watched.isOpen()) {
      watched.config().setOption(IP_RECVERR, on ? 1 : 0);
    }
  }

  long take() {
    long taken = untaken;
    untaken = 0;
    return taken;
  }

  /** The last failure in words, until later datagrams have gone without one. */
  String problem(long nowNanos) {
    return nowNanos < overAtNanos ? lastProblem : "";
  }
}
