package dev.reckoner.net;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.math.Nanos;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A box's open UDP sockets, and the buffers that they take turns to read into. Box thread only. */
public final class UdpStack {
  private static final int NETTY_SLOTS = 4;

  final BoxLoop loop;
  final Rescuer rescuer;

  // Before the box is given what Netty has read, it is given what waits in the polled sockets.
  final ByteBuf nettyBuffer = Unpooled.directBuffer(NETTY_SLOTS * SocketQueue.SLOT_BYTES);
  final DatagramBatch nettyBatch = new DatagramBatch();
  final DatagramBatch polledBatch = new DatagramBatch();
  final @Nullable SocketQueue queue;

  /** Any thread may read this. */
  final List<UdpPort> openPorts = new CopyOnWriteArrayList<>();

  private UdpSocket[] sockets = new UdpSocket[0];
  private long dropsAtClosedSockets;

  public UdpStack(BoxLoop loop) {
    this.loop = loop;
    rescuer = new Rescuer(loop);
    queue = SocketQueue.AVAILABLE ? new SocketQueue(DatagramBatch.MAX_DATAGRAMS) : null;
    loop.catchUpBy(this::catchUp);
    loop.afterLastTurn(this::release);
    rescuer.start();
  }

  private void release() {
    rescuer.stop();
    nettyBuffer.release();
  }

  void add(UdpSocket socket) {
    sockets = Stream.concat(Stream.of(sockets), Stream.of(socket)).toArray(UdpSocket[]::new);
  }

  void remove(UdpSocket socket) {
    dropsAtClosedSockets += socket.takeKernelDrops();
    sockets = Stream.of(sockets).filter(other -> !other.equals(socket)).toArray(UdpSocket[]::new);
  }

  private void catchUp() {
    int polled = 0;
    for (UdpSocket socket : sockets) {
      polled += socket.reader().isPolled() ? 1 : 0;
    }
    for (int i = 0; polled > 0 && i < sockets.length; i++) {
      sockets[i].reader().catchUp(polled == 1);
    }
  }

  /** Listens again on each socket whose pause is over, and returns when the next pause ends. */
  public long resume(long nowNanos) {
    long dueNanos = Nanos.NEVER;
    for (UdpSocket socket : sockets) {
      dueNanos = Math.min(dueNanos, socket.reader().resume(nowNanos));
    }
    return dueNanos;
  }

  /** Whether a turn since the last call has left datagrams from the LAN unread. */
  public boolean takeBehind() {
    boolean behind = false;
    for (UdpSocket socket : sockets) {
      behind |= socket.reader().takeBehind();
    }
    return behind;
  }

  /** The kernel's drops since the last call. */
  public long takeKernelDrops() {
    long drops = dropsAtClosedSockets;
    dropsAtClosedSockets = 0;
    return drops + Stream.of(sockets).mapToLong(UdpSocket::takeKernelDrops).sum();
  }

  /** Whether the box sent the datagram that has just been added to a batch. */
  public boolean hasSentLast(DatagramBatch batch, long nowNanos) {
    long source = batch.source(batch.size() - 1);
    for (UdpSocket socket : sockets) {
      if (socket.number() == Endpoint.port(source) && socket.hasSentLast(batch, nowNanos)) {
        return true;
      }
    }
    return false;
  }
}
