package dev.reckoner.net;

import java.util.concurrent.ThreadFactory;

/** Makes the threads that work beside the box's own. */
public final class Threads {
  private Threads() {}

  /** Named threads that never keep the program from ending. */
  public static ThreadFactory daemons(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
