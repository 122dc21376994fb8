package dev.reckoner.sim.exercise;

import com.sun.jna.Native;
import com.sun.jna.Platform;

/** The shell's job control, of which Java knows nothing. Not for Windows. */
final class JobControl {
  private static final int STANDARD_INPUT = 0;
  private static final int STANDARD_OUTPUT = 1;
  private static final int SIGTSTP = Platform.isLinux() ? 20 : 18;

  static {
    Native.register(Platform.C_LIBRARY_NAME);
  }

  private JobControl() {}

  /** A job in the background would be stopped if it read the terminal or changed its modes. */
  static boolean isInForeground() {
    return tcgetpgrp(STANDARD_INPUT) == getpgrp() && tcgetpgrp(STANDARD_OUTPUT) == getpgrp();
  }

  /** Stops this process as Ctrl-Z does, and returns once it has been continued. */
  static void suspend() {
    raise(SIGTSTP);
  }

  private static native int tcgetpgrp(int file);

  private static native int getpgrp();

  private static native int raise(int signal);
}
