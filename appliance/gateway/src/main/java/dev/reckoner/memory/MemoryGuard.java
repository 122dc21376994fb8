package dev.reckoner.memory;

import static dev.reckoner.config.MemoryRoom.mib;

import dev.reckoner.box.Box;
import dev.reckoner.config.MemoryRoom;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the box from running out of memory. It refuses a host that would not fit beside what is
 * there now. If the exercise then outgrows the memory, it evicts the newest hosts first, so the
 * oldest always have the room that {@code check} reserves for them.
 *
 * <p>It goes by the heap's real use, and estimates only what is still to come. Only the box's
 * thread may call it, except where a method says otherwise.
 */
public final class MemoryGuard {
  private static final String OUTGROWN = "the box is short of memory, and this is its newest host";
  private static final int SAMPLED_ENTITIES = 256;

  private final Runtime runtime = Runtime.getRuntime();
  private final SplittableRandom random = new SplittableRandom(0);
  private final MemoryRoom room;
  private final Box box;
  private final EntityTable table;
  private final Entity sampled;
  private final int recorderBytes;

  /** The oldest first. */
  private final List<Tenant> tenants = new ArrayList<>();

  private long surgeBytes;
  private long setAsideBytes;
  private volatile boolean recorderCopied;

  /** What the last collection left; 0 once a host has gone since, and left more to collect. */
  private long liveBytes;

  private double recordsPerEntity;
  private long nextSampleNanos;

  public MemoryGuard(MemoryRoom room, Box box, int recorderBytes) {
    this.room = room;
    this.box = box;
    table = box.world().entities();
    sampled = table.newView();
    this.recorderBytes = recorderBytes;
  }

  public void add(Tenant tenant) {
    tenants.add(tenant);
  }

  public void remove(Tenant tenant) {
    if (tenants.remove(tenant)) {
      liveBytes = 0;
    }
  }

  /** Why a host that needs this much heap, and this much for its frames, cannot come; or null. */
  public @Nullable String refusal(long heapBytes, long frameBytes) {
    long freeFrameBytes = freeFrameBytes();
    if (frameBytes > freeFrameBytes) {
      return shortfall(frameBytes, freeFrameBytes) + " for frames";
    }
    sumSurges();
    // A refused host may try again at once, and must not cost a collection each time.
    boolean mayHoldGarbage = usedBytes() - liveBytes > room.collectAtBytes() - room.keepBytes();
    if (heapBytes > spareBytes() && mayHoldGarbage) {
      collect();
    }
    long spareBytes = spareBytes();
    return heapBytes > spareBytes ? shortfall(heapBytes, spareBytes) : null;
  }

  private static String shortfall(long neededBytes, long freeBytes) {
    return "it needs %s of memory, and the box has %s left"
        .formatted(mib(neededBytes), mib(Math.max(0, freeBytes)));
  }

  /** Makes room if the heap is short. Call it after each batch of datagrams, and before frames. */
  public void check(long nowNanos) {
    if (nowNanos >= nextSampleNanos) {
      nextSampleNanos = nowNanos + Nanos.SECOND / 10;
      sampleRecords();
    }
    sumSurges();
    if (!tenants.isEmpty() && isShort()) {
      collect();
      // One at a time, since only the next collection shows what that has freed.
      if (committedBytes() > room.keepBytes()) {
        tenants.get(tenants.size() - 1).evict(OUTGROWN);
      }
    }
  }

  /** Whether frames, which allocate, must wait for the next {@link #check}. */
  public boolean isShort() {
    return committedBytes() > room.collectAtBytes();
  }

  /** Evicts frame hosts, the newest first, until all their buffers fit. */
  public void fitFrames() {
    for (int i = tenants.size() - 1; freeFrameBytes() < 0; i--) {
      if (tenants.get(i).frameBytes() > 0) {
        tenants.get(i).evict(OUTGROWN);
      }
    }
  }

  /** About how many variable records this many of the table's entities have. */
  public long records(int entities) {
    return (long) (recordsPerEntity * entities);
  }

  /**
   * Room is kept for the recorder's pages that a dump holds, except while it does. For any thread.
   */
  public void setRecorderCopied(boolean copied) {
    recorderCopied = copied;
  }

  /** Keeps this much free for a recording, which takes it as soon as its disk is slow. */
  public void setAside(long bytes) {
    setAsideBytes = bytes;
  }

  private void sampleRecords() {
    int live = 0;
    int records = 0;
    for (int i = 0; i < SAMPLED_ENTITIES && table.size() > 0; i++) {
      int slot = random.nextInt(table.slotLimit());
      if (table.isLive(slot)) {
        live++;
        records += sampled.moveTo(slot).recordCount();
      }
    }
    recordsPerEntity = (double) records / Math.max(1, live);
  }

  private void sumSurges() {
    long sum = 0;
    for (int i = 0; i < tenants.size(); i++) {
      sum += tenants.get(i).surgeBytes();
    }
    surgeBytes = sum;
  }

  private long freeFrameBytes() {
    return room.frameBytes() - tenants.stream().mapToLong(Tenant::frameBytes).sum();
  }

  private void collect() {
    box.dropSpares();
    System.gc();
    liveBytes = usedBytes();
  }

  private long spareBytes() {
    return room.usableBytes() - committedBytes();
  }

  private long committedBytes() {
    return usedBytes() + surgeBytes + setAsideBytes + (recorderCopied ? 0 : recorderBytes);
  }

  private long usedBytes() {
    return runtime.totalMemory() - runtime.freeMemory();
  }
}
