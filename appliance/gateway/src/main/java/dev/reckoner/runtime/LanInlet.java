package dev.reckoner.runtime;

import dev.reckoner.box.Box;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.Copies;
import dev.reckoner.net.DatagramHandler;
import dev.reckoner.net.UdpStack;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the box what the LAN's ports hear: each datagram once, and none of its own. */
final class LanInlet {
  /** More than the default buffers of three sockets hold. */
  private static final int DATAGRAMS_KEPT = 1 << 15;

  private final Box box;
  private final MemoryGuard memory;
  private final UdpStack stack;
  private @Nullable Copies copies;
  private List<Listener> listeners = List.of();
  private boolean urgent;

  LanInlet(Box box, MemoryGuard memory, UdpStack stack) {
    this.box = box;
    this.memory = memory;
    this.stack = stack;
  }

  /** Names the listeners that are in use, and says whether some host needs datagrams at once. */
  void use(List<Listener> next, boolean isUrgent) {
    urgent = isUrgent;
    if (!next.equals(listeners)) {
      listeners = next;
      copies = next.size() > 1 ? new Copies(next.size(), DATAGRAMS_KEPT) : null;
      next.forEach(listener -> listener.way = next.indexOf(listener));
    }
  }

  /** The handler of one port. */
  final class Listener implements DatagramHandler {
    private int way;

    @Override
    public boolean acceptsLast(DatagramBatch batch, long nowNanos) {
      if (copies != null && copies.isLastACopy(batch, way, nowNanos)) {
        box.counters().increment(CoreFigure.DATAGRAMS_HEARD_TWICE);
        return false;
      }
      // A broadcast comes back to its sender, and would go round for ever if it were taken in.
      if (stack.hasSentLast(batch, nowNanos)) {
        box.counters().increment(CoreFigure.DATAGRAMS_FROM_SELF);
        return false;
      }
      return true;
    }

    @Override
    public void receive(DatagramBatch batch, long nowNanos) {
      box.receiveFromLan(batch, nowNanos);
      memory.check(nowNanos);
    }

    @Override
    public boolean isUrgent() {
      return urgent;
    }
  }
}
