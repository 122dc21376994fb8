package dev.reckoner.record;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.box.Tap;
import dev.reckoner.config.Config;
import dev.reckoner.config.RecordSettings;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.BoxLog;
import dev.reckoner.output.Terminal;
import dev.reckoner.runtime.Gateway;
import dev.reckoner.world.World;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/**
 * Records a live box as its {@code [record]} table says, through reloads. None of its methods
 * touches the disk.
 */
public final class LiveRecording implements AutoCloseable {
  private static final long CONFIRM_WITHIN_MILLIS = 1000;

  private final DiskBacklog backlog;
  private final Function<Config, Disk.Opener> disks;
  private volatile @Nullable Gateway gateway;
  private volatile @Nullable RecordSettings settings;

  /** The latest thread. While recording is off, it has been told to finish. */
  private volatile @Nullable DiskThread writing;

  LiveRecording(Function<Config, Disk.Opener> disks, LongSupplier steadyClock) {
    this.disks = disks;
    backlog = new DiskBacklog(steadyClock);
  }

  public static LiveRecording toFolders() {
    MountWatch mounts = new MountWatch();
    return new LiveRecording(config -> () -> FolderDisk.open(config, mounts), System::nanoTime);
  }

  /** One that runs the same code and writes nothing, for the warm-up. */
  public static LiveRecording toNowhere() {
    return new LiveRecording(config -> NoDisk::new, System::nanoTime);
  }

  /** Records all that this box hears from now on, whenever its settings name a folder. */
  public void follow(Gateway box) {
    gateway = box;
    box.addFigures(this::copyTo);
    box.afterReload(config -> apply(box, config));
    apply(box, box.config());
  }

  private synchronized void apply(Gateway box, Config config) {
    RecordSettings wanted = config.record();
    if (wanted.isOn()) {
      backlog.spool.setCapacity(wanted.bufferBytes());
    }
    box.call(core -> setTap(core, wanted.isOn())).join();
    if (wanted.equals(settings)) {
      return;
    }
    DiskThread running = running();
    if (running != null) {
      running.finish(wanted.isOn());
    }
    if (wanted.isOn()) {
      writing = DiskThread.start(backlog, disks.apply(config), writing);
    }
    if (wanted.isOn() || running != null) {
      BoxLog.info(
          wanted.isOn() ? Terminal.oneLine("recording in " + wanted.folder()) : "recording is off");
    }
    settings = wanted;
  }

  private boolean setTap(Box box, boolean on) {
    World world = box.world();
    box.setTap(
        on
            ? (batch, origin, nowNanos) -> backlog.add(batch, nowNanos + world.utcOffsetNanos())
            : Tap.NONE);
    return on;
  }

  /** Null while recording is off. */
  private @Nullable DiskThread running() {
    RecordSettings current = settings;
    return current != null && current.isOn() ? writing : null;
  }

  /** Leaves a bookmark and says what became of it, or throws {@link BadInputException}. */
  public String mark(String typed) {
    DiskBacklog.Mark mark = addMark(BookmarkText.of(typed)).join();
    if (mark == null) {
      throw new BadInputException(
          DiskBacklog.MAX_BOOKMARKS + " bookmarks already wait for the disk");
    }
    DiskThread thread = requireNonNull(writing);
    String what =
        "\"%s\" at %s"
            .formatted(mark.text(), Instant.ofEpochMilli(mark.epochNanos() / Nanos.MILLISECOND));
    long patienceMillis = thread.problem().isEmpty() ? CONFIRM_WITHIN_MILLIS : 0;
    if (mark.saved().completeOnTimeout(false, patienceMillis, TimeUnit.MILLISECONDS).join()) {
      return "Marked " + what + ".";
    }
    String problem = thread.problem();
    return "The bookmark %s waits in memory until the disk takes it%s."
        .formatted(what, problem.isEmpty() ? "" : ": " + problem);
  }

  /** Leaves a bookmark if the box is recording, and never waits. */
  public void markIfRecording(String text) {
    if (running() != null) {
      var unused = addMark(text);
    }
  }

  /** Gives null if too many wait. */
  private CompletableFuture<DiskBacklog.@Nullable Mark> addMark(String text) {
    Gateway box = gateway;
    DiskThread thread = running();
    if (box == null || thread == null) {
      throw new BadInputException(
          "nothing is being recorded, so there is no place for a bookmark; set record.folder and reload");
    }
    return box.call(
        core -> {
          DiskBacklog.Mark mark =
              backlog.addMark(text, box.nowNanos() + core.world().utcOffsetNanos());
          thread.wake();
          return mark;
        });
  }

  private void copyTo(Map<String, Object> figures) {
    DiskThread thread = running();
    Disk.Space space = thread == null ? Disk.Space.UNKNOWN : thread.space();
    for (RecordFigure figure : RecordFigure.values()) {
      figures.put(
          figure.key(),
          switch (figure) {
            case RECORD_FOLDER -> settings == null ? "" : Objects.toString(settings.folder(), "");
            case RECORD_PROBLEM -> thread == null ? "" : thread.problem();
            case RECORD_DATAGRAMS -> backlog.saved.get();
            case RECORD_DATAGRAMS_LOST -> backlog.lost.get();
            case RECORD_DATAGRAMS_WAITING -> backlog.waiting();
            case RECORD_BOOKMARKS -> backlog.bookmarksSaved.get();
            case RECORD_USED_BYTES -> space.usedBytes();
            case RECORD_ROOM_BYTES -> space.roomBytes();
          });
    }
  }

  /** Writes what is left, if the disk takes it within a second. Stop the box first. */
  @Override
  public synchronized void close() {
    DiskThread thread = writing;
    if (thread == null) {
      return;
    }
    long lostBefore = backlog.lost.get();
    thread.finish(false);
    thread.awaitFinish();
    long unwritten = backlog.waiting() + backlog.lost.get() - lostBefore;
    if (unwritten > 0) {
      Logger.warn("the disk did not take the last {} datagrams of the recording", unwritten);
    }
  }
}
