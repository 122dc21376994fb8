package dev.reckoner.transport;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import java.util.concurrent.TimeUnit;

/** Netty's event loops without a thread of their own: native epoll on Linux, and NIO elsewhere. */
public final class EventLoops {
  /** Whether the loops use epoll. A channel must be of the same kind as its loop. */
  public static final boolean NATIVE = Epoll.isAvailable();

  private EventLoops() {}

  /** An event loop that runs only when the given thread turns it. */
  public static ManualIoEventLoop newLoop(Thread owner) {
    IoHandlerFactory handlers = NATIVE ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
    return new ManualIoEventLoop(owner, handlers);
  }

  /** Closes a loop and its channels. Call on its thread. */
  public static void close(ManualIoEventLoop loop) {
    var unused = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    while (!loop.isTerminated()) {
      loop.runNow();
    }
  }
}
