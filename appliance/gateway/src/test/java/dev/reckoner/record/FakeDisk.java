package dev.reckoner.record;

import dev.reckoner.dis.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A disk that keeps only what was synced, and that a test can break or hang. */
final class FakeDisk {
  /** A datagram's number, "mark TEXT" or "lost COUNT: WHY". */
  final List<String> saved = Collections.synchronizedList(new ArrayList<>());

  volatile String failure;
  volatile boolean failsOnlyAtSync;
  volatile boolean isHanging;
  volatile boolean isOpen;
  private volatile CompletableFuture<Boolean> answers = CompletableFuture.completedFuture(true);

  void hang() {
    answers = new CompletableFuture<>();
  }

  void answer() {
    answers.complete(true);
  }

  List<String> lines() {
    return List.copyOf(saved);
  }

  private void access(boolean isSync) throws IOException {
    isHanging = !answers.isDone();
    answers.join();
    isHanging = false;
    String why = failure;
    if (why != null && (isSync || !failsOnlyAtSync)) {
      throw new IOException(why);
    }
  }

  Disk open() throws IOException {
    access(false);
    isOpen = true;
    return new Disk() {
      private final List<String> unsynced = new ArrayList<>();
      private long written;
      private long synced;

      @Override
      public Space check() throws IOException {
        access(false);
        return new Space(saved.size(), 1000);
      }

      @Override
      public void write(long nanos, long from, long to, byte[] data, int at, int length)
          throws IOException {
        access(false);
        unsynced.add(Integer.toString(Bytes.i32(data, at + length - Integer.BYTES)));
        written++;
      }

      @Override
      public void mark(long nanos, String text) {
        unsynced.add("mark " + text);
      }

      @Override
      public void lost(long nanos, long datagrams, String why) {
        unsynced.add("lost " + datagrams + ": " + why);
      }

      @Override
      public void sync() throws IOException {
        access(true);
        saved.addAll(unsynced);
        unsynced.clear();
        synced = written;
      }

      @Override
      public long datagramsSaved() {
        return synced;
      }

      @Override
      public void close() {
        isOpen = false;
      }
    };
  }
}
