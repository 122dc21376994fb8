package dev.reckoner.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reckoner.config.Config;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.runtime.Gateway;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A live box that records to fake disks. Each datagram ends with its number. */
final class LiveRecordingTest {
  private static final String ON_A = "record = { folder = 'a', buffer_mib = 1 }";
  private static final String ON_B = "record = { folder = 'b', buffer_mib = 1 }";

  private final FakeDisk a = new FakeDisk();
  private final FakeDisk b = new FakeDisk();
  private final AtomicLong skippedNanos = new AtomicLong();
  private final LiveRecording recording =
      new LiveRecording(
          config -> (config.record().folder().endsWith("a") ? a : b)::open,
          () -> System.nanoTime() + skippedNanos.get());
  private Gateway gateway;
  private int heard;

  private static Config config(String settings) {
    return Config.parse("lan.listen = '127.0.0.1:0'\nframes.listen = '127.0.0.1:0'\n" + settings);
  }

  private void start(String settings) {
    gateway = Gateway.start(config(settings));
    recording.follow(gateway);
  }

  @AfterEach
  void stop() {
    gateway.close();
    a.answer();
    b.answer();
    recording.close();
  }

  private void hear(int datagrams) {
    hear(datagrams, 100);
  }

  private void hear(int datagrams, int length) {
    for (int i = 0; i < datagrams; i++) {
      byte[] data = new byte[length];
      Bytes.putI32(data, length - Integer.BYTES, heard++);
      gateway
          .call(
              box -> {
                box.receiveFromLan(data, 0, length, Endpoint.of(1, 2), gateway.nowNanos());
                return box;
              })
          .join();
    }
  }

  private static List<String> numbers(int from, int until) {
    return IntStream.range(from, until).mapToObj(Integer::toString).toList();
  }

  private Object figure(String name) {
    return gateway.figures().join().get("record_" + name);
  }

  private static void eventually(Callable<Boolean> condition) {
    await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofSeconds(30)).until(condition);
  }

  private void awaitFigure(String name, Object value) {
    eventually(() -> value.equals(figure(name)));
  }

  @Test
  void aStopWritesAllThatWasHeardWithBookmarksInTheirPlaces() {
    start(ON_A);
    hear(2);
    assertThat(recording.mark(" Überfall\n\u001b東 🚁 ")).contains("\"Überfall 東 🚁\" at 2");
    hear(1, Pdu.MAX_DATAGRAM_BYTES);
    recording.markIfRecording("last");
    hear(1);
    gateway.close();
    recording.close();

    eventually(() -> !a.isOpen);
    assertThat(a.lines()).containsExactly("0", "1", "mark Überfall 東 🚁", "2", "mark last", "3");
  }

  @Test
  void offItOpensNothingAndRefusesABookmark() {
    start("");
    hear(3);
    recording.markIfRecording("button");

    assertThatThrownBy(() -> recording.mark("x")).hasMessageContaining("nothing is being recorded");
    assertThat(figure("folder")).isEqualTo("");
    assertThat(figure("datagrams_waiting")).isEqualTo(0L);
    assertThat(a.isOpen || b.isOpen).isFalse();
  }

  @Test
  void aReloadStartsMovesAndStopsItBetweenTwoDatagrams() {
    start("");
    hear(10);
    gateway.reconfigure(config(ON_A));
    hear(10);
    gateway.reconfigure(config(ON_A + "\nframes.rate_hz = 30"));
    hear(10);
    gateway.reconfigure(config(ON_B));
    hear(10);
    gateway.reconfigure(config(""));
    hear(10);

    awaitFigure("datagrams", 30L);
    eventually(() -> !a.isOpen && !b.isOpen);
    assertThat(a.lines()).isEqualTo(numbers(10, 30));
    assertThat(b.lines()).isEqualTo(numbers(30, 40));
  }

  @Test
  void aHungDiskLosesWhatOverflowsTheBufferAndMarksThePlace() {
    a.hang();
    start(ON_A);
    hear(100, 30_000);
    skippedNanos.addAndGet(60 * Nanos.SECOND);

    long lost = (Long) figure("datagrams_lost");
    int kept = (int) (100 - lost);
    assertThat(kept * 30_000).isBetween(900_000, 1 << 20);
    assertThat(figure("datagrams_waiting")).isEqualTo((long) kept);
    assertThat((String) figure("problem")).contains("slow or has hung");
    assertThat(recording.mark("meanwhile")).contains("waits in memory", "slow or has hung");

    a.answer();
    eventually(() -> a.lines().size() == kept + 2);
    hear(1);
    awaitFigure("datagrams", kept + 1L);
    awaitFigure("problem", "");
    assertThat(a.lines().subList(0, kept)).isEqualTo(numbers(0, kept));
    assertThat(a.lines().subList(kept, kept + 3))
        .containsExactly("mark meanwhile", "lost " + lost + ": the disk was too slow", "100");
  }

  @Test
  void aDiskThatIsAwayBrieflyLosesNothingAndALongerAbsenceIsMarked() {
    a.failure = "unplugged";
    start(ON_A);
    hear(5);
    awaitFigure("problem", "unplugged");
    recording.mark("kept");
    skippedNanos.addAndGet(6 * Nanos.SECOND);
    awaitFigure("datagrams_lost", 5L);

    hear(2);
    a.failure = null;
    awaitFigure("datagrams_waiting", 0L);
    awaitFigure("problem", "");
    assertThat(a.lines()).containsExactly("mark kept", "lost 5: unplugged", "5", "6");
  }

  @Test
  void aFailedSyncLosesItsDatagramsOnceAndNoBookmarkOrGap() {
    start(ON_A);
    hear(1);
    awaitFigure("datagrams", 1L);
    a.failsOnlyAtSync = true;
    a.failure = "full";
    hear(3);
    recording.mark("one");
    awaitFigure("datagrams_lost", 3L);
    hear(4);
    recording.mark("two");
    awaitFigure("datagrams_lost", 7L);

    a.failure = null;
    awaitFigure("bookmarks", 2L);
    assertThat(a.lines()).containsExactly("0", "mark one", "mark two", "lost 7: full");
  }

  @Test
  void aReloadLeavesAHungDiskAndTakesItsBacklogAlong() {
    start(ON_A);
    a.hang();
    eventually(() -> a.isHanging);
    hear(5);
    gateway.reconfigure(config(ON_B));
    hear(5);

    awaitFigure("datagrams", 10L);
    a.answer();
    eventually(() -> !a.isOpen);
    assertThat(a.lines()).isEmpty();
    assertThat(b.lines()).isEqualTo(numbers(0, 10));
  }

  @Test
  void aStopDoesNotWaitForAHungDisk() {
    a.hang();
    start(ON_A);
    hear(1);
    eventually(() -> a.isHanging);

    recording.close();
    assertThat(a.isHanging).isTrue();
  }

  @Test
  void aRecordingThatEndedInFailureLeavesNothingToTheNext() {
    a.failure = "unplugged";
    start(ON_A);
    hear(3);
    recording.mark("never saved");
    gateway.reconfigure(config(""));
    awaitFigure("datagrams_lost", 3L);

    gateway.reconfigure(config(ON_B));
    hear(1);
    awaitFigure("datagrams", 1L);
    assertThat(b.lines()).containsExactly("3");
  }

  @Test
  void bookmarksHaveALengthAndOnlySoManyWait() {
    a.failure = "unplugged";
    start(ON_A);
    awaitFigure("problem", "unplugged");

    assertThatThrownBy(() -> recording.mark(" \n")).hasMessageContaining("1 to 200 characters");
    assertThatThrownBy(() -> recording.mark("🚁".repeat(201))).hasMessageEndingWith("not 201");
    assertThatThrownBy(() -> recording.mark("\uFFFDberfall")).hasMessageContaining("locale");
    for (int i = 0; i < 100; i++) {
      recording.mark("🚁".repeat(200));
    }
    assertThatThrownBy(() -> recording.mark("x"))
        .hasMessage("100 bookmarks already wait for the disk");
  }

  /** Whatever the disk does, each datagram is there once and in order, or is in a gap's count. */
  @Test
  void everyDatagramIsSavedOrCountedUnderRandomFaults() {
    Random random = new Random(15);
    start(ON_A);
    for (int step = 0; step < 300; step++) {
      hear(random.nextInt(20), 4 + random.nextInt(random.nextBoolean() ? 200 : 60_000));
      switch (random.nextInt(8)) {
        case 0 -> a.failure = "broken";
        case 1 -> a.failsOnlyAtSync = random.nextBoolean();
        case 2 -> skippedNanos.addAndGet(random.nextInt(4) * Nanos.SECOND);
        case 3, 4 -> recording.markIfRecording("wakes the disk");
        default -> a.failure = null;
      }
    }
    a.failure = null;
    awaitFigure("datagrams_waiting", 0L);
    hear(1);
    eventually(() -> a.lines().contains(Integer.toString(heard - 1)));

    long next = 0;
    long lost = 0;
    for (String line : a.lines()) {
      if (line.startsWith("lost ")) {
        long count = Long.parseLong(line.replaceAll("\\D", ""));
        next += count;
        lost += count;
      } else if (!line.startsWith("mark ")) {
        assertThat(line).isEqualTo(Long.toString(next++));
      }
    }
    assertThat(lost).isPositive().isEqualTo(figure("datagrams_lost"));
  }
}
