package dev.reckoner.publish;

/** A host's message that must end its connection. It is thrown before anything has changed. */
final class BadMessageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** {@code what} follows the words "it published". */
  BadMessageException(String what) {
    super("it published " + what);
  }
}
