package dev.reckoner.output;

/** Makes text safe to show on a terminal or in a log. */
public final class Terminal {
  private Terminal() {}

  /** Keeps text from a file or the wire from breaking a line or steering the terminal. */
  public static String oneLine(String text) {
    return text.replaceAll("\\p{Cc}+", " ");
  }
}
