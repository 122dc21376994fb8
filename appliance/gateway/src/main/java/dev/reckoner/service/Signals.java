package dev.reckoner.service;

import java.lang.reflect.Proxy;
import org.tinylog.Logger;

/** Takes signals over from the JVM, which would exit on each. */
public final class Signals {
  private Signals() {}

  /** Runs the action on a new thread for each such signal. Windows has no HUP, which is ignored. */
  public static void on(String name, Runnable action) {
    // The class is in every JDK and meant for this, but naming it draws a warning that no flag
    // stops.
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance(name),
              Proxy.newProxyInstance(
                  Signals.class.getClassLoader(),
                  new Class<?>[] {handler},
                  (proxy, method, arguments) -> {
                    action.run();
                    return null;
                  }));
    } catch (ReflectiveOperationException e) {
      Logger.debug(e, "cannot handle SIG{}", name);
    }
  }
}
