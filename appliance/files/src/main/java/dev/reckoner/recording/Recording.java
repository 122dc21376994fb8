package dev.reckoner.recording;

import dev.reckoner.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A recording's folder as it was when it was opened. */
public final class Recording {
  private final List<Segment> segments = new ArrayList<>();
  private final List<Bookmark> bookmarks = new ArrayList<>();
  private long durationNanos;

  public Recording(Path folder) throws IOException {
    for (Path file : Segment.filesIn(folder)) {
      Segment segment = Segment.read(file);
      if (segment != null) {
        segments.add(segment);
      }
    }
    if (segments.isEmpty()) {
      throw new BadInputException(folder + ": a folder with no recording in it");
    }
    for (Segment segment : segments) {
      try (SegmentReader reader = new SegmentReader(segment)) {
        while (reader.next()) {
          durationNanos = reader.epochNanos - segments.get(0).startEpochNanos();
          Remark remark = reader.isRemark() ? Remark.read(reader.data, reader.at) : null;
          if (remark != null && remark.kind().equals(Remark.BOOKMARK)) {
            bookmarks.add(new Bookmark(durationNanos, remark.text()));
          }
        }
      }
    }
  }

  public long startEpochNanos() {
    return segments.get(0).startEpochNanos();
  }

  public List<Bookmark> bookmarks() {
    return bookmarks;
  }

  public long durationNanos() {
    return durationNanos;
  }

  /** The whole recording as one pcap. */
  public InputStream stream() throws IOException {
    List<InputStream> parts = new ArrayList<>();
    parts.add(new ByteArrayInputStream(PcapRecords.fileHeader()));
    for (Segment segment : segments) {
      InputStream in = Files.newInputStream(segment.file());
      in.skipNBytes(PcapRecords.FILE_HEADER_BYTES);
      parts.add(in);
    }
    return new SequenceInputStream(Collections.enumeration(parts));
  }
}
