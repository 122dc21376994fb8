package dev.reckoner.telemetry;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * Makes Paho read nothing until it has written. As it comes, it polls until it sees its reader
 * running, so a peer that hangs up at once (a tunnel to a dead broker, a refused certificate)
 * leaves a thread polling for ever, one more for each attempt.
 */
final class SpeakFirstGate {
  private final CompletableFuture<Boolean> opened = new CompletableFuture<>();

  InputStream guard(InputStream in) {
    return new ProxyInputStream(in) {
      @Override
      protected void beforeRead(int length) {
        opened.join();
      }
    };
  }

  OutputStream watch(OutputStream out) {
    return new ProxyOutputStream(out) {
      @Override
      protected void beforeWrite(int length) {
        open();
      }
    };
  }

  void open() {
    opened.complete(true);
  }
}
