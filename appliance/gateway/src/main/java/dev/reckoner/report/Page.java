package dev.reckoner.report;

import dev.reckoner.output.Columns;
import dev.reckoner.output.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Lines of text that are kept within a screen. What does not fit is cut, and the cut is shown. */
final class Page {
  private static final String CUT = "...";
  private static final String INDENT = "  ";

  /** A blank line and the heading. */
  private static final int TABLE_LEAD = 2;

  private final int width;
  private final int height;
  private final List<String> lines = new ArrayList<>();

  Page(int width, int height) {
    this.width = width;
    this.height = height;
  }

  int linesLeft() {
    return height - lines.size();
  }

  List<String> lines() {
    return lines;
  }

  void add(String line) {
    if (linesLeft() > 0) {
      lines.add(cut(Terminal.oneLine(line), width));
    }
  }

  static String cut(String text, int most) {
    return text.length() <= most
        ? text
        : (text.substring(0, Math.max(0, most - CUT.length())) + CUT).substring(0, most);
  }

  /**
   * Adds sentences in at most so many lines. Each gets a line, and the first ones then get the
   * further lines that they need.
   */
  void addSentences(List<String> sentences, int mostLines) {
    int shown = sentences.size() <= mostLines ? sentences.size() : Math.max(0, mostLines - 1);
    int spare = Math.max(0, mostLines - sentences.size());
    for (String sentence : sentences.subList(0, shown)) {
      List<String> wrapped = wrap(sentence);
      int further = Math.min(spare, wrapped.size() - 1);
      spare -= further;
      for (int i = 0; i <= further; i++) {
        int end = i < further ? i + 1 : wrapped.size();
        add((i == 0 ? "" : INDENT) + String.join(" ", wrapped.subList(i, end)));
      }
    }
    if (shown < sentences.size() && mostLines > 0) {
      add("and " + (sentences.size() - shown) + " more, which `reckoner top -n 1` lists");
    }
  }

  private List<String> wrap(String sentence) {
    int most = Math.max(1, width - INDENT.length());
    return Pattern.compile("\\S.{0," + (most - 1) + "}(?= |$)|\\S{" + most + "}")
        .matcher(Terminal.oneLine(sentence))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** Adds tables, which share so many lines evenly. One with no rows, or no room, is left out. */
  void addTables(List<Columns> tables, int mostLines) {
    List<List<String>> texts = tables.stream().map(table -> table.text().lines().toList()).toList();
    int[] rows = new int[texts.size()];
    int left = mostLines;
    for (int before = Integer.MAX_VALUE; left < before; ) {
      before = left;
      for (int i = 0; i < rows.length; i++) {
        int cost = rows[i] == 0 ? TABLE_LEAD + 1 : 1;
        if (rows[i] < texts.get(i).size() - 1 && cost <= left) {
          rows[i]++;
          left -= cost;
        }
      }
    }
    for (int i = 0; i < rows.length; i++) {
      addTable(texts.get(i), rows[i]);
    }
  }

  private void addTable(List<String> text, int room) {
    if (room == 0) {
      return;
    }
    int rows = text.size() - 1;
    int shown = room == rows || room == 1 ? room : room - 1;
    add("");
    text.subList(0, 1 + shown).forEach(this::add);
    if (shown < room) {
      add("and " + (rows - shown) + " more");
    }
  }
}
