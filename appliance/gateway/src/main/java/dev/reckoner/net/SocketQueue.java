package dev.reckoner.net;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.math.Nanos;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.unix.Errors;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.channel.unix.UnixChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Takes the datagrams that wait in a Linux socket, many at a call, each with the time at which the
 * kernel received it and the address to which it was sent. Netty has no way to give those, and
 * makes garbage for each datagram.
 */
final class SocketQueue {
  /** Room for the largest datagram; not a power of two, so that slots do not share cache sets. */
  static final int SLOT_BYTES = (1 << 16) + 192;

  /** What each datagram needs beside its bytes. */
  private static final int HEADER_BYTES = 160;

  // From socket.h, and the same on arm64 and x86-64: an mmsghdr, and then what it points to.
  private static final int MESSAGE_BYTES = 64;
  private static final int NAME = 0;
  private static final int NAME_LENGTH = 8;
  private static final int VECTORS = 16;
  private static final int VECTOR_COUNT = 24;
  private static final int CONTROL = 32;
  private static final int CONTROL_LENGTH = 40;
  private static final int LENGTH = 56;

  private static final int ADDRESS_BYTES = 16;
  private static final int VECTOR_AT = 16;
  private static final int STAMP_AT = 32;
  private static final int CONTROL_BYTES = 64;
  private static final int STAMP_SECONDS = STAMP_AT + 16;
  private static final int STAMP_NANOS = STAMP_AT + 24;

  private static final int DESTINATION_AT = STAMP_AT + 48;

  /** The longs of a datagram's details that are saved with it. */
  private static final int[] SAVED = {0, DESTINATION_AT, STAMP_SECONDS, STAMP_NANOS};

  private static final int MSG_PEEK = 2;
  private static final int MSG_DONTWAIT = 0x40;
  private static final ChannelOption<Integer> SO_TIMESTAMPNS =
      new IntegerUnixChannelOption("SO_TIMESTAMPNS", 1, 35);

  static final boolean AVAILABLE = Transport.NATIVE && link();

  /** Freed once nothing refers to it. Only the pages that datagrams reach are ever resident. */
  private final Memory owner;

  private final ByteBuffer memory;
  private final int slots;
  private final long messagesAddress;

  private static boolean link() {
    // JNA would otherwise unpack its library to a temporary folder, and run ldconfig.
    System.setProperty("jna.boot.library.path", System.getProperty("java.library.path"));
    System.setProperty("jna.boot.library.name", "jnidispatch_" + Platform.RESOURCE_PREFIX);
    System.setProperty("jna.platform.library.path", "");
    try {
      Native.register(SocketQueue.class, NativeLibrary.getProcess());
      return true;
    } catch (LinkageError e) {
      BoxLog.warn("heavy traffic will take more CPU, because JNA did not load: " + e.getMessage());
      return false;
    }
  }

  private static native int recvmmsg(int socket, long messages, int count, int flags, long timeout);

  /** Call for each socket that will be read. Returns its number. */
  static int prepare(Channel channel) {
    channel.config().setOption(SO_TIMESTAMPNS, 1);
    channel.config().setOption(EpollChannelOption.IP_RECVORIGDSTADDR, true);
    return ((UnixChannel) channel).fd().intValue();
  }

  SocketQueue(int slots) {
    this.slots = slots;
    owner = new Memory((long) slots * (SLOT_BYTES + HEADER_BYTES));
    owner.setMemory(message(0), (long) slots * HEADER_BYTES, (byte) 0);
    memory = owner.getByteBuffer(0, owner.size()).order(ByteOrder.LITTLE_ENDIAN);
    long address = Pointer.nativeValue(owner);
    messagesAddress = address + message(0);
    for (int i = 0; i < slots; i++) {
      memory
          .putLong(message(i) + NAME, address + details(i))
          .putLong(message(i) + NAME_LENGTH, ADDRESS_BYTES);
      memory
          .putLong(message(i) + VECTORS, address + details(i) + VECTOR_AT)
          .putLong(message(i) + VECTOR_COUNT, 1);
      memory
          .putLong(message(i) + CONTROL, address + details(i) + STAMP_AT)
          .putLong(message(i) + CONTROL_LENGTH, CONTROL_BYTES);
      memory
          .putLong(details(i) + VECTOR_AT, address + (long) i * SLOT_BYTES)
          .putLong(details(i) + VECTOR_AT + Long.BYTES, SLOT_BYTES);
    }
  }

  private int message(int i) {
    return slots * SLOT_BYTES + i * MESSAGE_BYTES;
  }

  private int details(int i) {
    return message(slots) + i * (HEADER_BYTES - MESSAGE_BYTES);
  }

  /** Takes up to a datagram for each slot, without waiting, and returns how many. */
  int take(int socket) {
    return Math.max(0, recvmmsg(socket, messagesAddress, slots, MSG_DONTWAIT, 0));
  }

  /**
   * Shows the first datagram in slot 0 and leaves it waiting; false if there is none.
   *
   * @throws IOException for the failure of an earlier send, which Linux tells whoever reads first
   */
  boolean peek(int socket) throws IOException {
    if (recvmmsg(socket, messagesAddress, 1, MSG_DONTWAIT | MSG_PEEK, 0) > 0) {
      return true;
    }
    int error = -Native.getLastError();
    if (error != Errors.ERRNO_EAGAIN_NEGATIVE) {
      throw Errors.newIOException("recvmmsg", error);
    }
    return false;
  }

  /** The room that {@link #save} needs. */
  int savedBytes(int count) {
    int bytes = count * (Integer.BYTES + SAVED.length * Long.BYTES);
    for (int i = 0; i < count; i++) {
      bytes += length(i);
    }
    return bytes;
  }

  /** Appends the datagrams of the first slots. */
  void save(int count, ByteBuffer to) {
    for (int i = 0; i < count; i++) {
      for (int field : SAVED) {
        to.putLong(memory.getLong(details(i) + field));
      }
      to.putInt(length(i)).put(to.position(), memory, i * SLOT_BYTES, length(i));
      to.position(to.position() + length(i));
    }
  }

  /** Puts the next saved datagram in a slot. */
  void restore(int i, ByteBuffer from) {
    for (int field : SAVED) {
      memory.putLong(details(i) + field, from.getLong());
    }
    int length = from.getInt();
    memory.putInt(message(i) + LENGTH, length).put(i * SLOT_BYTES, from, from.position(), length);
    from.position(from.position() + length);
  }

  int slots() {
    return slots;
  }

  int length(int i) {
    return memory.getInt(message(i) + LENGTH);
  }

  /** As {@link Endpoint}. */
  long source(int i) {
    return endpoint(details(i));
  }

  long destination(int i) {
    return endpoint(details(i) + DESTINATION_AT);
  }

  private long endpoint(int at) {
    return Endpoint.of(
        Integer.reverseBytes(memory.getInt(at + 4)),
        Character.reverseBytes(memory.getChar(at + 2)));
  }

  /** By the wall clock, since 1970. */
  long arrivalNanos(int i) {
    return memory.getLong(details(i) + STAMP_SECONDS) * Nanos.SECOND
        + memory.getLong(details(i) + STAMP_NANOS);
  }

  void copy(int i, byte[] to, int at) {
    memory.get(i * SLOT_BYTES, to, at, length(i));
  }
}
