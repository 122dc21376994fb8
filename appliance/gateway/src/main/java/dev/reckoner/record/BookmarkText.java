package dev.reckoner.record;

import dev.reckoner.input.BadInputException;
import dev.reckoner.output.Terminal;

/** What a user may call a bookmark. */
public final class BookmarkText {
  public static final int MAX_CHARACTERS = 200;

  /** What Java makes of bytes that are not text in the locale's character set. */
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private BookmarkText() {}

  /** Returns the text as one line, or throws {@link BadInputException}. */
  public static String of(String typed) {
    String text = Terminal.oneLine(typed).strip();
    int characters = text.codePointCount(0, text.length());
    if (characters == 0 || characters > MAX_CHARACTERS) {
      throw new BadInputException(
          "a bookmark takes 1 to " + MAX_CHARACTERS + " characters, not " + characters);
    }
    if (text.indexOf(REPLACEMENT_CHARACTER) >= 0) {
      throw new BadInputException(
          "the bookmark is not text in this locale's character set; set LC_ALL=C.UTF-8");
    }
    return text;
  }
}
