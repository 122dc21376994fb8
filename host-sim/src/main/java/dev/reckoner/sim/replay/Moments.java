package dev.reckoner.sim.replay;

import static java.util.stream.Collectors.joining;

import dev.reckoner.math.Nanos;
import dev.reckoner.recording.Bookmark;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the moment of a capture that a user means by a number of seconds, a clock time or a
 * bookmark. A text that means none throws {@link IllegalArgumentException} with the reason.
 */
final class Moments {
  private static final Pattern SECONDS = Pattern.compile("([-+]?[0-9]*\\.?[0-9]+(?:e[0-9]+)?)s?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(?<date>\\d{4}-\\d\\d-\\d\\d)[T ])?(?<time>\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)"
              + " ?(?<zone>Z|UTC|[-+]\\d[\\d:]*|[A-Za-z]+/\\S+)?");
  private static final DateTimeFormatter DATED =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);
  private static final String BOOKMARK_PREFIX = "mark:";
  private static final int MOST_BOOKMARKS_LISTED = 20;
  private static final double LATEST_S = 1e9;

  private final Supplier<Outline> glance;
  private final Supplier<Outline> survey;
  private final ZoneId localZone;

  /** The outlines are asked for only if they are needed, since a survey may read a whole file. */
  Moments(Supplier<Outline> glance, Supplier<Outline> survey, ZoneId localZone) {
    this.glance = glance;
    this.survey = survey;
    this.localZone = localZone;
  }

  /** Where a text fits several moments, those before {@code afterNanos} are passed over. */
  long nanosOf(String typed, long afterNanos) {
    String text = typed.strip();
    Matcher seconds = SECONDS.matcher(text);
    if (seconds.matches()) {
      double value = Double.parseDouble(seconds.group(1));
      if (!(value >= 0 && value <= LATEST_S)) {
        throw new IllegalArgumentException("seconds must be from 0 to 1000000000");
      }
      return Nanos.ofSeconds(value);
    }
    Matcher clock = CLOCK.matcher(text);
    try {
      return clock.matches() ? clockNanos(clock, afterNanos) : bookmarkNanos(text, afterNanos);
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException("no such date, time or time zone", e);
    }
  }

  private long clockNanos(Matcher clock, long afterNanos) {
    Instant start = start(glance.get());
    ZoneId zone = clock.group("zone") == null ? localZone : ZoneId.of(clock.group("zone"));
    String timeText = clock.group("time");
    LocalTime time = LocalTime.parse(timeText.charAt(1) == ':' ? "0" + timeText : timeText);
    boolean dated = clock.group("date") != null;
    LocalDate day =
        dated
            ? LocalDate.parse(clock.group("date"))
            : LocalDate.ofInstant(start.plusNanos(afterNanos), zone);
    ZonedDateTime first = ZonedDateTime.of(day, time, zone);
    // A time of day may be on the day before or after, and comes twice when clocks go back.
    long[] candidates =
        (dated ? Stream.of(first) : Stream.of(first.minusDays(1), first, first.plusDays(1)))
            .flatMap(
                each ->
                    Stream.of(each.withEarlierOffsetAtOverlap(), each.withLaterOffsetAtOverlap()))
            .mapToLong(each -> nanosBetween(start, each))
            .toArray();
    // 14:05 is the start of a capture that began at 14:05:20.
    long graceNanos = (timeText.length() <= "14:05".length() ? 60 : 1) * Nanos.SECOND;
    long earlierNanos = Long.MIN_VALUE;
    for (long nanos : candidates) {
      if (nanos < afterNanos && (afterNanos > 0 || nanos <= -graceNanos)) {
        earlierNanos = nanos;
      } else if (earlierNanos == Long.MIN_VALUE || isLikelier(nanos, earlierNanos, afterNanos)) {
        return Math.max(nanos, 0);
      } else {
        break;
      }
    }
    if (earlierNanos < 0) {
      throw new IllegalArgumentException("before the start; " + extent(survey.get()));
    }
    return earlierNanos;
  }

  /** Of a time that comes too early and its next return, the nearer is meant, or the one inside. */
  private boolean isLikelier(long laterNanos, long earlierNanos, long afterNanos) {
    return laterNanos - afterNanos < afterNanos - earlierNanos
        || laterNanos <= survey.get().durationNanos().orElse(0);
  }

  private static long nanosBetween(Instant start, ZonedDateTime time) {
    return Math.min(Duration.between(start, time.toInstant()).toNanos(), Nanos.NEVER);
  }

  private static Instant start(Outline outline) {
    return Instant.EPOCH.plusNanos(
        outline
            .startEpochNanos()
            .orElseThrow(
                () -> new IllegalArgumentException("the capture has no date; give seconds")));
  }

  /** Says from when to when a capture runs, in a form that can be typed back. */
  String extent(Outline outline) {
    long durationNanos = outline.durationNanos().orElse(0);
    String length =
        String.format(Locale.ROOT, "the capture is %.3f s long", Nanos.toSeconds(durationNanos));
    if (outline.startEpochNanos().isEmpty()) {
      return length;
    }
    ZonedDateTime start = start(outline).atZone(localZone);
    return "%s, from %s to %s"
        .formatted(length, DATED.format(start), DATED.format(start.plusNanos(durationNanos)));
  }

  private long bookmarkNanos(String text, long afterNanos) {
    List<Bookmark> all = glance.get().bookmarks();
    boolean prefixed = text.startsWith(BOOKMARK_PREFIX);
    String name = fold(prefixed ? text.substring(BOOKMARK_PREFIX.length()) : text);
    List<Integer> meant =
        Stream.<IntPredicate>of(
                i -> prefixed && name.equals(String.valueOf(i + 1)),
                i -> fold(all.get(i).text()).equals(name),
                i -> !name.isEmpty() && fold(all.get(i).text()).contains(name))
            .map(fits -> IntStream.range(0, all.size()).filter(fits).boxed().toList())
            .filter(indexes -> !indexes.isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "not a number of seconds, a clock time such as 14:05:30, or a bookmark; "
                            + (all.isEmpty()
                                ? "the capture has no bookmarks"
                                : "the bookmarks are "
                                    + list(all, IntStream.range(0, all.size()).boxed().toList()))));
    List<Integer> later =
        meant.stream().filter(i -> afterNanos == 0 || all.get(i).timeNanos() > afterNanos).toList();
    if (later.size() > 1) {
      throw new IllegalArgumentException("fits several bookmarks; give one of " + list(all, later));
    }
    return all.get((later.isEmpty() ? meant : later).get(0)).timeNanos();
  }

  private static String fold(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static String list(List<Bookmark> all, List<Integer> indexes) {
    int unlisted = indexes.size() - MOST_BOOKMARKS_LISTED;
    return indexes.stream()
            .limit(MOST_BOOKMARKS_LISTED)
            .map(
                i ->
                    String.format(
                        Locale.ROOT,
                        "%s%d \"%s\" at %.1f s",
                        BOOKMARK_PREFIX,
                        i + 1,
                        all.get(i).text(),
                        Nanos.toSeconds(all.get(i).timeNanos())))
            .collect(joining(", "))
        + (unlisted > 0 ? " and " + unlisted + " more" : "");
  }
}
