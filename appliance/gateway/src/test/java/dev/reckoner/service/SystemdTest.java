package dev.reckoner.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.config.Config;
import dev.reckoner.runtime.Gateway;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SystemdTest {
  @TempDir Path folder;

  @Test
  void theWatchdogGoesUnfedWhileTheFrameLoopStalls() throws IOException {
    String address = folder.resolve("notify").toString();
    AtomicInteger looks = new AtomicInteger();
    CompletableFuture<Boolean> stalled = new CompletableFuture<>();
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    try (NotifySocket manager = new NotifySocket(address);
        Gateway gateway =
            Gateway.start(
                Config.parse("lan.listen = '127.0.0.1:0'\nframes.listen = '127.0.0.1:0'"));
        Systemd systemd =
            new Systemd(Map.of("NOTIFY_SOCKET", address, "WATCHDOG_USEC", "200000"))) {
      systemd.ready(
          "up",
          () -> {
            looks.incrementAndGet();
            return gateway.framesRun();
          });
      await().until(() -> manager.feeds() >= 2);

      var unused = gateway.call(box -> stalled.complete(true) && released.join());
      int feeds;
      try {
        stalled.join();
        awaitMore(looks, 2);
        feeds = manager.feeds();
        awaitMore(looks, 8);
        assertThat(manager.feeds()).isEqualTo(feeds);
      } finally {
        released.complete(true);
      }

      await().until(() -> manager.feeds() > feeds);
    }
  }

  private static void awaitMore(AtomicInteger count, int more) {
    int goal = count.get() + more;
    await().until(() -> count.get() >= goal);
  }

  @Test
  void reachesAnAbstractSocket() throws IOException {
    String address = "@" + folder;
    try (NotifySocket manager = new NotifySocket(address)) {
      try (Systemd systemd = new Systemd(Map.of("NOTIFY_SOCKET", address))) {
        systemd.ready("up", () -> 0);
      }
      assertThat(manager.messages()).containsExactly("READY=1\nSTATUS=up", "STOPPING=1");
    }
  }
}
