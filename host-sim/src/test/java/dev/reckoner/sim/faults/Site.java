package dev.reckoner.sim.faults;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.Box;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.config.Config;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A box and its four hosts in virtual time, checked after everything that happens to them. */
final class Site {
  private static final long RELAY = Endpoint.of(0x0A00_00FE, 3000);

  private record Step(long nanos, long order, Runnable action) {}

  final Box box;
  final List<WatchedFrameHost> frameHosts = new ArrayList<>();
  final List<WatchedHost> hosts = new ArrayList<>();

  private final VirtualRun run;
  private final Lifelines lifelines = new Lifelines();
  private final List<byte[]> toLan = new ArrayList<>();
  private final PriorityQueue<Step> steps =
      new PriorityQueue<>(Comparator.comparingLong(Step::nanos).thenComparingLong(Step::order));
  private long planned;
  private long logLines;

  /** {@code own} has what each host simulates: two frame hosts, then two DIS hosts. */
  Site(Config config, List<Simulator> own) {
    box =
        new Box(
            config.box(),
            (data, at, length, nanos) -> toLan.add(Arrays.copyOfRange(data, at, at + length)),
            line -> logLines++);
    run = new VirtualRun(box);
    for (int i = 0; i < 2; i++) {
      frameHosts.add(new WatchedFrameHost(box, run, lifelines, own.get(i), config, i));
    }
    hosts.addAll(frameHosts);
    for (int i = 0; i < 2; i++) {
      hosts.add(new WatchedDisHost(box, lifelines, own.get(2 + i), config, i));
    }
  }

  long nowNanos() {
    return run.nowNanos();
  }

  void at(long nanos, Runnable action) {
    steps.add(new Step(nanos, planned++, action));
  }

  /** As {@link #at}, for a change that a live box would wake up for. */
  void changeAt(long nanos, Runnable change) {
    at(
        nanos,
        () -> {
          change.run();
          wake();
        });
  }

  /** Any datagram makes the run ask the box again what is due. */
  void wake() {
    watch();
    run.receiveFromLan(new byte[0], 0, 0, RELAY, nowNanos());
  }

  void runUntil(long nanos) {
    while (!steps.isEmpty() && steps.element().nanos() <= nanos) {
      Step step = steps.remove();
      // An entity can be shed in one frame and taken back in the next.
      while (box.nextFrameNanos() < step.nanos()) {
        run.runUntil(box.nextFrameNanos());
        watch();
      }
      run.runUntil(step.nanos());
      watch();
      step.action().run();
      watch();
      Ledger.check(box, nowNanos());
    }
    run.runUntil(nanos);
    assertTrue(logLines <= 1 + nanos / Nanos.SECOND, "the log has more than a line a second");
    assertTrue(toLan.isEmpty(), "the LAN's own traffic was sent back to it");
  }

  private void watch() {
    hosts.forEach(host -> host.watch(nowNanos()));
  }

  void receiveFromLan(byte[] datagram, long source) {
    expect(datagram, null);
    run.receiveFromLan(datagram, 0, datagram.length, source, nowNanos());
  }

  void receiveFromHost(WatchedHost host, byte[] datagram) {
    expect(datagram, host);
    byte[] sent = host.inOwnTerms(datagram);
    run.receiveFromHost(host.feed(), sent, 0, sent.length, host.own.source(), nowNanos());
    assertEquals(1, toLan.size(), "datagrams sent to the LAN for a host's one");
    assertArrayEquals(datagram, toLan.remove(0));
  }

  /** A host's datagram comes back from the LAN, and must change nothing. */
  void echo(byte[] datagram) {
    run.receiveFromLan(datagram, 0, datagram.length, RELAY, nowNanos());
  }

  private void expect(byte[] datagram, @Nullable WatchedHost sender) {
    List<byte[]> pdus = Wire.goodPdus(datagram);
    for (int i = 0; i < pdus.size(); i++) {
      byte[] pdu = pdus.get(i);
      int type = Pdu.type(pdu, 0);
      lifelines.arrived(pdu, nowNanos());
      if (sender != null && PduClass.namesOriginator(type)) {
        sender.noteOwnPdu();
      }
      for (WatchedHost host : hosts) {
        if (!host.equals(sender) && !Pdu.isEntityState(type)) {
          host.offered(pdu, type == Pdu.ATTRIBUTE ? pdus.get(i - 1) : pdu, nowNanos());
        }
      }
    }
  }

  void reload(Config config) {
    box.reconfigure(config.box(), nowNanos());
    hosts.forEach(host -> host.reconfigure(config, nowNanos()));
  }
}
