package dev.reckoner.inspect;

import dev.reckoner.math.Nanos;
import dev.reckoner.output.Columns;
import dev.reckoner.output.Terminal;
import dev.reckoner.recording.Bookmark;
import dev.reckoner.recording.Gap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The bookmarks and gaps of a recording, as a summary shows them. */
record Timeline(List<Bookmark> bookmarks, List<Gap> gaps) {
  Map<String, Object> asMap() {
    Map<String, Object> lists = new LinkedHashMap<>();
    lists.put("bookmarks", bookmarks.stream().map(Timeline::asMap).toList());
    lists.put("gaps", gaps.stream().map(Timeline::asMap).toList());
    return lists;
  }

  private static Map<String, Object> asMap(Bookmark bookmark) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("time_s", bookmark.timeNanos() / 1e9);
    row.put("text", bookmark.text());
    return row;
  }

  private static Map<String, Object> asMap(Gap gap) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("time_s", gap.timeNanos() / 1e9);
    if (gap.datagrams() > 0) {
      row.put("datagrams_lost", gap.datagrams());
    }
    row.put("why", gap.why());
    return row;
  }

  String text() {
    Columns marks = new Columns("At s", "Bookmark");
    bookmarks.forEach(mark -> marks.add(seconds(mark.timeNanos()), Terminal.oneLine(mark.text())));
    Columns losses = new Columns("At s", "Datagrams lost", "Gap");
    for (Gap gap : gaps) {
      Object lost = gap.datagrams() > 0 ? gap.datagrams() : "unknown";
      losses.add(seconds(gap.timeNanos()), lost, Terminal.oneLine(gap.why()));
    }
    return (bookmarks.isEmpty() ? "" : "\n" + marks.text())
        + (gaps.isEmpty() ? "" : "\n" + losses.text());
  }

  private static String seconds(long nanos) {
    return String.format(Locale.ROOT, "%.3f", Nanos.toSeconds(nanos));
  }
}
