package dev.reckoner.recording;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes lost indexes again from the segments. It is quickest if asked for them in order. */
final class Rebuilder {
  private final List<Segment> segments;
  private final IndexPlan plan;
  private @Nullable Indexer indexer;
  private int next;

  Rebuilder(List<Segment> segments, IndexPlan plan) {
    this.segments = segments;
    this.plan = plan;
  }

  /** The index of the segment at this position, which is saved if the folder allows it. */
  IndexFile rebuild(int position) throws IOException {
    Segment segment = segments.get(position);
    if (indexer == null || position != next) {
      indexer = new Indexer(plan);
      indexer.catchUp(segments.subList(0, position), Long.MAX_VALUE, segment.startEpochNanos());
    }
    next = position + 1;
    ByteArrayOutputStream index = new ByteArrayOutputStream();
    index.writeBytes(IndexFile.header(segment));
    indexer.startSegment(segment);
    try (SegmentReader records = new SegmentReader(segment)) {
      for (boolean first = true; records.next(); first = false) {
        indexer.add(records.offset(), records.epochNanos, records.data, records.at, records.bytes);
        if (first || indexer.isEntryDue()) {
          add(index, indexer.entry(first ? 0 : Segment.MAX_BYTES));
        }
      }
    } catch (FileNotFoundException deletedMeanwhile) {
      return new IndexFile(segment, null);
    }
    add(index, indexer.entry(0));
    byte[] bytes = index.toByteArray();
    save(segment, bytes);
    return new IndexFile(segment, bytes);
  }

  private static void add(ByteArrayOutputStream index, ByteBuffer entry) {
    index.write(entry.array(), entry.arrayOffset(), entry.limit());
  }

  private static void save(Segment segment, byte[] index) {
    try {
      if (IndexFile.isOwnedBy(segment)) {
        Files.delete(segment.indexFile());
      }
      Files.write(segment.indexFile(), index, CREATE_NEW);
    } catch (IOException readOnlyOrTaken) {
      // The index serves this reading from memory.
    }
  }
}
