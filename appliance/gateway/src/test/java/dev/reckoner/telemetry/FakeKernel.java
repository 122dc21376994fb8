package dev.reckoner.telemetry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Writes the files of {@code /sys} and {@code /proc} under another root. */
record FakeKernel(Path root) {
  /** As with the kernel's own files, a reader never sees one half written. */
  void write(String name, Object value) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.move(
        Files.writeString(root.resolve("next"), value + "\n"),
        root.resolve(name),
        StandardCopyOption.ATOMIC_MOVE);
  }

  void plugIn(String device, int index) throws IOException {
    write("sys/class/net/" + device + "/ifindex", index);
    for (String name :
        List.of("rx_dropped", "rx_missed_errors", "rx_over_errors", "rx_fifo_errors")) {
      count(device, name, 0);
    }
  }

  void count(String device, String statistic, long value) throws IOException {
    write("sys/class/net/" + device + "/statistics/" + statistic, value);
  }

  void setBacklogDrops(int onFirstProcessor, int onSecond) throws IOException {
    write(
        "proc/self/net/softnet_stat",
        "0000198c %08x 00000007 00000000\n0000000d %08x 00000000 00000000"
            .formatted(onFirstProcessor, onSecond));
  }
}
