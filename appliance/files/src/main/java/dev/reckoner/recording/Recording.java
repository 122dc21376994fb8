package dev.reckoner.recording;

import dev.reckoner.input.BadInputException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The segments that a recording had when it was opened. Times count from its first packet. */
public final class Recording {
  private final Path path;
  private final List<Segment> segments;
  private final boolean isFolder;
  private final IndexPlan plan;
  private final Troubles troubles;
  private final List<Bookmark> bookmarks = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();
  private long durationNanos = -1;
  private boolean skipped;

  private Recording(Path path, List<Segment> segments, boolean isFolder, IndexPlan plan) {
    this.path = path;
    this.segments = segments;
    this.isFolder = isFolder;
    this.plan = plan;
    troubles = new Troubles(startEpochNanos());
  }

  /** Opens a folder, or one segment alone. Returns null for any other file. */
  public static @Nullable Recording open(Path path) throws IOException {
    return open(path, IndexPlan.USUAL);
  }

  static @Nullable Recording open(Path path, IndexPlan plan) throws IOException {
    if (!Files.isDirectory(path)) {
      Segment alone = Segment.read(path);
      // Another program may have joined more to it than a segment can hold.
      boolean isSegment = alone != null && Files.size(path) <= Segment.MAX_BYTES;
      return isSegment ? new Recording(path, List.of(alone), false, plan) : null;
    }
    List<Path> lookAlikes = new ArrayList<>();
    List<Segment> segments = Segment.allIn(path, lookAlikes::add);
    if (segments.isEmpty()) {
      throw new BadInputException(path + ": " + whyEmpty(path, lookAlikes));
    }
    Recording recording = new Recording(path, segments, true, plan);
    recording.tellOfMissing(lookAlikes);
    return recording;
  }

  private static String whyEmpty(Path folder, List<Path> lookAlikes) throws IOException {
    if (!lookAlikes.isEmpty()) {
      return "none of its segments can be read; check their permissions";
    }
    try (DirectoryStream<Path> captures = Files.newDirectoryStream(folder, "*.{pcap,cap}*")) {
      return captures.iterator().hasNext()
          ? "a folder of captures, not a box's recording; name one, or join them with mergecap"
          : "a folder with no recording in it";
    }
  }

  private void tellOfMissing(List<Path> lookAlikes) {
    Collections.sort(lookAlikes);
    for (Path file : lookAlikes) {
      // A segment is empty for a moment when it is new.
      if (file.toFile().length() > 0) {
        troubles.add(file.getFileName() + " cannot be read as that segment, and is left out");
      }
    }
    for (int i = 1; i < segments.size(); i++) {
      int missing = segments.get(i).number() - segments.get(i - 1).number() - 1;
      if (missing > 0) {
        long nanos = segments.get(i).startEpochNanos() - startEpochNanos();
        String what = missing == 1 ? "a segment is" : missing + " segments are";
        troubles.add(what + " missing before " + Troubles.seconds(nanos));
      }
    }
  }

  public long startEpochNanos() {
    return segments.get(0).startEpochNanos();
  }

  /**
   * The recording as one pcap. It has every packet from this time on, and of those before it at
   * least the PDUs that a world with the default timeouts needs.
   */
  public InputStream streamFrom(long nanos) {
    try {
      long epochNanos = startEpochNanos() + Math.min(nanos, PcapRecords.END_OF_TIME_NANOS);
      Checkpoint from = isFolder ? checkpointBefore(epochNanos) : Checkpoint.START;
      skipped = from.offset() > 0;
      return new PcapStream(new RecordCursor(segments, from, troubles));
    } catch (IOException e) {
      throw BadInputException.forFile(path, e);
    }
  }

  /** Whether the last stream leaves anything out. */
  public boolean hasSkipped() {
    return skipped;
  }

  private Checkpoint checkpointBefore(long epochNanos) throws IOException {
    Checkpoint best = Checkpoint.latest(segments, epochNanos);
    Rebuilder rebuilder = new Rebuilder(segments, plan);
    for (int i = best.segment();
        i < segments.size() && segments.get(i).startEpochNanos() < epochNanos;
        i++) {
      if (new IndexFile(segments.get(i), null).needsRebuilding()) {
        Checkpoint later = Checkpoint.latest(segments, i, rebuilder.rebuild(i), epochNanos);
        best = later == null ? best : later;
      }
    }
    return best;
  }

  /** Whether more than one point that a jump can start from lies between two times. */
  public boolean hasCheckpointsBetween(long fromNanos, long toNanos) {
    int count = 0;
    for (int i = segments.size() - 1; isFolder && i >= 0 && count < 2; i--) {
      long startNanos = segments.get(i).startEpochNanos() - startEpochNanos();
      if (startNanos < toNanos) {
        for (IndexFile.Entry entry : new IndexFile(segments.get(i), null).entries) {
          long nanos = entry.epochNanos() - startEpochNanos();
          count += entry.placeCount() >= 0 && nanos > fromNanos && nanos < toNanos ? 1 : 0;
        }
      }
      if (startNanos <= fromNanos) {
        break;
      }
    }
    return count > 1;
  }

  public List<Bookmark> bookmarks() {
    survey();
    return List.copyOf(bookmarks);
  }

  /** The losses and restarts that the box has told of. */
  public List<Gap> gaps() {
    survey();
    return List.copyOf(gaps);
  }

  public long durationNanos() {
    survey();
    return durationNanos;
  }

  /** One line for each thing that is missing from the folder, or from what has been read. */
  public List<String> warnings() {
    return troubles.lines();
  }

  private void survey() {
    if (durationNanos >= 0) {
      return;
    }
    durationNanos = 0;
    Rebuilder rebuilder = new Rebuilder(segments, plan);
    for (int i = 0; i < segments.size(); i++) {
      try {
        IndexFile index = new IndexFile(segments.get(i), null);
        survey(isFolder && index.needsRebuilding() ? rebuilder.rebuild(i) : index);
      } catch (FileNotFoundException deletedMeanwhile) {
        // Reading tells of it.
      } catch (IOException e) {
        throw BadInputException.forFile(path, e);
      }
    }
  }

  private void survey(IndexFile index) throws IOException {
    try (SegmentReader records = new SegmentReader(index.segment)) {
      for (IndexFile.Entry entry : index.entries) {
        for (int offset : entry.remarks()) {
          list(records.pick(offset) ? records.remark() : null);
        }
      }
      for (records.moveAfter(index.lastRecordOffset()); records.next(); ) {
        list(records.remark());
      }
      durationNanos = Math.max(durationNanos, records.epochNanos - startEpochNanos());
    }
  }

  private void list(@Nullable Remark remark) {
    Gap gap = remark == null ? null : troubles.gapOf(remark);
    if (gap != null) {
      gaps.add(gap);
    } else if (remark != null && remark.kind().equals(Remark.BOOKMARK)) {
      bookmarks.add(new Bookmark(remark.epochNanos() - startEpochNanos(), remark.text()));
    }
  }
}
