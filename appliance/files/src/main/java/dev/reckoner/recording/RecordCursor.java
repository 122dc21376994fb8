package dev.reckoner.recording;

import static dev.reckoner.recording.PcapRecords.HEADER_BYTES;

import dev.reckoner.dis.PduCursor;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through a checkpoint's PDUs, each as a record of its own, and then all records after it.
 */
final class RecordCursor implements Closeable {
  // The current record.
  byte[] data = new byte[0];
  int at;
  int bytes;
  long place;

  private final List<Segment> segments;
  private final Checkpoint from;
  private final Troubles troubles;
  private final PduCursor pdus = new PduCursor();
  private final byte[] single = new byte[PcapRecords.MAX_BYTES];
  private @Nullable SegmentReader reader;
  private int opened = -1;
  private int openedNumber;
  private int placesTaken;
  private int segment;
  private boolean started;

  RecordCursor(List<Segment> segments, Checkpoint from, Troubles troubles) {
    this.segments = segments;
    this.from = from;
    this.troubles = troubles;
    segment = from.segment();
  }

  boolean next() throws IOException {
    while (placesTaken < from.places().length) {
      if (pick(from.places()[placesTaken++])) {
        return true;
      }
    }
    for (; segment < segments.size(); segment++) {
      SegmentReader records = open(segment);
      if (records != null) {
        if (!started) {
          records.moveAfter(segment == from.segment() ? from.offset() : 0);
          started = true;
        }
        if (records.next()) {
          take(records);
          return true;
        }
        tellOfDamage(records);
      }
      started = false;
    }
    return false;
  }

  private void take(SegmentReader records) {
    data = records.data;
    at = records.at;
    bytes = records.bytes;
    place = Places.of(openedNumber, records.offset());
    Remark remark = records.remark();
    if (remark != null) {
      troubles.add(remark);
    }
  }

  /** The other PDUs of its datagram are left out, since what undid them may be too. */
  private boolean pick(long wanted) throws IOException {
    SegmentReader records = open(Places.segment(wanted));
    if (records == null
        || !records.pick(Places.recordOffset(wanted))
        || PcapRecords.isRemark(records.data, records.at)) {
      return false;
    }
    int payload = records.at + HEADER_BYTES;
    for (pdus.reset(records.data, payload, records.bytes - HEADER_BYTES); pdus.next(); ) {
      if (pdus.at() - payload == Places.pduOffset(wanted)) {
        PcapRecords.putHeaders(
            single,
            0,
            records.epochNanos,
            PcapRecords.source(records.data, records.at),
            PcapRecords.destination(records.data, records.at),
            pdus.length());
        System.arraycopy(records.data, pdus.at(), single, HEADER_BYTES, pdus.length());
        data = single;
        at = 0;
        bytes = HEADER_BYTES + pdus.length();
        place = Places.of(openedNumber, records.offset()) + Places.pduOffset(wanted);
        return true;
      }
    }
    return false;
  }

  private @Nullable SegmentReader open(int position) throws IOException {
    if (position != opened) {
      close();
      opened = position;
      openedNumber = segments.get(position).number();
      try {
        reader = new SegmentReader(segments.get(position));
      } catch (FileNotFoundException e) {
        troubles.add(segments.get(position).name() + " went before it could be read");
      }
    }
    return reader;
  }

  private void tellOfDamage(SegmentReader records) {
    String name = segments.get(segment).name();
    if (records.skippedBytes() > 0) {
      troubles.add(name + " is damaged; " + records.skippedBytes() + " bytes were passed over");
    }
    if (records.endsTorn()) {
      troubles.add(name + " is cut off; read up to there");
    }
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
