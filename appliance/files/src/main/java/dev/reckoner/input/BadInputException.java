package dev.reckoner.input;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Something that the user can put right. The message is one line, and is all that they see. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Says in plain words why a file could not be read or written. */
  public static BadInputException forFile(Path file, IOException cause) {
    return new BadInputException(file + ": " + why(cause), cause);
  }

  /** The same without the file's name. */
  public static String why(IOException cause) {
    String why;
    if (cause instanceof NoSuchFileException) {
      why = "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (cause instanceof CharacterCodingException) {
      why = "not UTF-8 text; save it as UTF-8";
    } else if (cause instanceof FileSystemException named && named.getReason() != null) {
      // Its message would name the file again, or a hidden one that the user never asked for.
      why = named.getReason();
    } else {
      why = String.valueOf(cause.getMessage());
    }
    return why;
  }
}
