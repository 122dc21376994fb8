package dev.reckoner.capture;

import dev.reckoner.math.Nanos;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the times in a {@link Dislog} into nanoseconds since its first record.
 *
 * <p>Newer recorders work from the local time of day. They write that time itself in the first
 * record, and the time since then in the others, which at midnight falls by a day. So a log that
 * starts at 23:59:58 may read 86,398 s, 1 s, -86,397 s for records at 0, 1 and 3 s.
 */
final class DislogClock {
  private static final long DAY_NANOS = Duration.ofDays(1).toNanos();
  private static final Pattern START =
      Pattern.compile("!Begin!|# Start, ENCODING_(?:.*?\\d{8}_(\\d\\d)(\\d\\d)(\\d\\d),)?");

  /** The heading is written a moment after the first record's time is taken. */
  private static final long HEADING_TOLERANCE_NANOS = 2 * Nanos.SECOND;

  private long headingOfDayNanos = PacketFile.NO_TIME;
  private long records;
  private long firstNanos;

  /** What to add to a record's time. */
  private long shiftNanos;

  private long latestNanos;

  /** Where logs have been joined, each carries on from the end of the one before. */
  void takeComment(String comment) {
    Matcher start = START.matcher(comment);
    if (start.lookingAt()) {
      records = 0;
      headingOfDayNanos =
          start.group(1) == null
              ? PacketFile.NO_TIME
              : Duration.ofHours(Integer.parseInt(start.group(1)))
                  .plusMinutes(Integer.parseInt(start.group(2)))
                  .plusSeconds(Integer.parseInt(start.group(3)))
                  .toNanos();
    }
  }

  /** Takes the next record's time. Returns {@link PacketFile#NO_TIME} for one that cannot be. */
  long nanos(long writtenNanos) {
    if (writtenNanos <= -DAY_NANOS || writtenNanos > RecorderLog.LATEST_NANOS) {
      return PacketFile.NO_TIME;
    }
    if (++records == 1) {
      firstNanos = writtenNanos;
      shiftNanos = latestNanos - writtenNanos;
    } else if (records == 2 && isFirstATimeOfDay(writtenNanos)) {
      shiftNanos += firstNanos;
    }
    if (writtenNanos < 0 && writtenNanos + shiftNanos < latestNanos - DAY_NANOS / 2) {
      shiftNanos += DAY_NANOS;
    }
    long nanos = Math.max(writtenNanos + shiftNanos, 0);
    if (nanos > RecorderLog.LATEST_NANOS) {
      return PacketFile.NO_TIME;
    }
    latestNanos = nanos;
    return nanos;
  }

  /** If it is not, then it is 0, or the log's first lines have been deleted. */
  private boolean isFirstATimeOfDay(long secondNanos) {
    return secondNanos < firstNanos
        || (headingOfDayNanos != PacketFile.NO_TIME
            && Math.abs(firstNanos - headingOfDayNanos) < HEADING_TOLERANCE_NANOS);
  }
}
