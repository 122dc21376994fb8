package dev.reckoner.sim.bench;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.host.Schedule;
import dev.reckoner.input.Addresses;
import dev.reckoner.net.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;

/**
 * The main class of a measured process other than the box: a frame host, or an Open-DIS receiver.
 * It prints its port, answers each line of its input with its counts, and ends when that closes.
 */
public final class Receiver {
  /** What the process is. */
  enum Role {
    /** Reads frames, and looks at every pose. */
    FRAME_HOST,
    /** Blocks on its socket in one thread, and reckons in another. */
    OPEN_DIS,
    /** Drains its socket once a frame, and so wakes as seldom as a frame host. */
    OPEN_DIS_DRAINING
  }

  private static final int RATE_HZ = 60;

  private final AtomicLong pdus = new AtomicLong();
  private final AtomicLong frames = new AtomicLong();
  private final AtomicLong lateFrames = new AtomicLong();
  private double checksum;

  private Receiver() {}

  public static void main(String[] arguments) throws IOException {
    Receiver receiver = new Receiver();
    Role role = Role.valueOf(arguments[0]);
    if (role == Role.FRAME_HOST) {
      System.out.println(0);
      background(() -> receiver.readFrames(Addresses.parse(arguments[1])));
    } else {
      System.out.println(receiver.startOpenDis(role == Role.OPEN_DIS_DRAINING));
    }
    new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
        .lines()
        .forEach(
            line ->
                System.out.println(
                    receiver.pdus
                        + " "
                        + receiver.frames
                        + " "
                        + receiver.lateFrames
                        + " "
                        + receiver.checksum));
    System.exit(0);
  }

  private static void background(IORunnable work) {
    Threads.daemons("work").newThread(work.asRunnable()).start();
  }

  private void readFrames(InetSocketAddress box) throws IOException {
    try (FrameClient client = FrameClient.connect(box)) {
      Consumer<HostEntity> look = entity -> checksum += entity.x + entity.psi;
      while (true) {
        Picture picture = client.next();
        picture.forEach(look);
        frames.incrementAndGet();
      }
    }
  }

  private int startOpenDis(boolean draining) throws IOException {
    DatagramChannel socket =
        DatagramChannel.open(StandardProtocolFamily.INET)
            .setOption(StandardSocketOptions.SO_RCVBUF, 4 << 20)
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    socket.configureBlocking(!draining);
    OpenDisWorld world = new OpenDisWorld(FrameFormat.MAX_ENTITIES);
    ByteBuffer datagram = ByteBuffer.allocateDirect(Pdu.MAX_DATAGRAM_BYTES);
    IORunnable receive =
        () -> {
          while (socket.receive(datagram.clear()) != null) {
            world.accept(datagram.flip());
            pdus.lazySet(pdus.get() + 1);
          }
        };
    if (!draining) {
      background(receive);
    }
    background(() -> runFrames(world, draining ? receive : () -> {}));
    return socket.socket().getLocalPort();
  }

  private void runFrames(OpenDisWorld world, IORunnable beforeEach) throws IOException {
    long startNanos = System.nanoTime();
    Schedule schedule = new Schedule(RATE_HZ, 0);
    while (true) {
      LockSupport.parkNanos(startNanos + schedule.dueNanos() - System.nanoTime());
      long ticks = schedule.take(System.nanoTime() - startNanos);
      if (ticks > 0) {
        beforeEach.run();
        world.reckon((double) ticks / RATE_HZ);
        frames.incrementAndGet();
        lateFrames.addAndGet(ticks - 1);
      }
    }
  }
}
