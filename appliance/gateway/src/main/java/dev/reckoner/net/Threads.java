package dev.reckoner.net;

/** Makes the threads that work beside the box's own. */
public final class Threads {
  private Threads() {}

  /** Named threads that never keep the program from ending. */
  public static java.util.concurrent.ThreadFactory daemons(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
