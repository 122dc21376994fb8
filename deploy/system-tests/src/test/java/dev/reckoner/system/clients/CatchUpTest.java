package dev.reckoner.system.clients;

import static dev.reckoner.system.clients.MockBox.PERIOD_NANOS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A host that reads more slowly than the box sends gets fresh pictures, and loses no news. */
final class CatchUpTest {
  private static final long OLDEST_NANOS = 250 * Nanos.MILLISECOND;

  /** A 60 Hz box in made-up time. Each tick has a Fire, and entities come, change and go. */
  private static final class Exercise {
    private static final int SLOTS = 12;

    final List<String> pdus = new ArrayList<>();
    final Map<Long, List<String>> entitiesByTime = new HashMap<>();
    long nowNanos;
    private final SplittableRandom random = new SplittableRandom(1);
    private final MockBox box;
    private final int[] numbers = new int[SLOTS];
    private final int[] numbersSent = new int[SLOTS];
    private MadeFrame frame = new MadeFrame().period(PERIOD_NANOS);
    private int lastNumber;

    Exercise(MockBox box) {
      this.box = box;
    }

    void tick() throws IOException {
      nowNanos += PERIOD_NANOS;
      byte[] fire = State.numbered(State.other(Pdu.FIRE, 16), pdus.size());
      frame.pdu(fire).run(4, new Fields().u8(2, 1).to(20).u16(pdus.size()).to(80));
      pdus.add(HexFormat.of().formatHex(fire));
      // The low slots change most often, so some entities last for a frame and some for minutes.
      int changed = random.nextInt(1 + random.nextInt(1 + random.nextInt(SLOTS)));
      numbers[changed] = random.nextInt(4) == 0 ? 0 : ++lastNumber;
      if (box.windowIsOpen()) {
        send();
      }
    }

    private void send() throws IOException {
      for (int slot = 0; slot < SLOTS; slot++) {
        int number = numbers[slot];
        if (number != numbersSent[slot]) {
          if (numbersSent[slot] != 0) {
            frame.remove(slot, numbersSent[slot]);
          }
          if (number != 0) {
            frame.add(slot, number).flying(slot, 100 * Nanos.toSeconds(nowNanos));
          }
        } else if (number != 0 && random.nextInt(20) == 0) {
          frame.change(slot, number, "E" + number, pdus.size(), 0);
        }
        numbersSent[slot] = number;
      }
      entitiesByTime.put(
          nowNanos, IntStream.of(numbers).filter(n -> n != 0).mapToObj(n -> "1 1:1:" + n).toList());
      box.send(frame, nowNanos);
      frame = new MadeFrame();
    }
  }

  /** What a host knows if it goes by the news alone. */
  private static final class Host {
    final List<String> pdus = new ArrayList<>();
    private final Map<String, String> descriptions = new HashMap<>();
    private int shots;
    private int frames;

    void take(List<String> frame, List<String> news) {
      pdus.addAll(Probe.after("pdu", frame));
      for (String shot : Probe.after("shot", news)) {
        assertThat(shot).startsWith("2 1 0:0:0 0:0:0 0:0:0 " + shots++ + " ");
      }
      assertThat(shots).isEqualTo(pdus.size());
      assertThat(news).first().isEqualTo("sequence " + frames++);
      for (String removal : Probe.after("removed", frame)) {
        assertThat(descriptions.remove(words(removal, 2))).as("removed %s", removal).isNotNull();
      }
      Map<String, String> shown =
          Probe.after("entity", frame).stream()
              .collect(Collectors.toMap(line -> words(line, 2), line -> words(line, 5)));
      List<String> described = Probe.after("described", news);
      assertThat(described).doesNotHaveDuplicates();
      described.forEach(name -> descriptions.put(name, shown.getOrDefault(name, "absent")));
      assertThat(descriptions).isEqualTo(shown);
    }

    private static String words(String line, int count) {
      return String.join(" ", List.of(line.split(" ")).subList(0, count));
    }
  }

  @EachClient
  void aSlowOrPausingHostGetsFreshPicturesAndAllTheNews(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      Exercise exercise = new Exercise(box);
      Host host = new Host();
      // At 60, 30, 10, 5 and 1 frames a second; pauses round the window's length; and longer ones.
      for (int ticks : new int[] {1, 2, 6, 12, 60, 55, 57, 63, 64, 65, 300, 1}) {
        for (int read = 0; read < Math.max(3, 240 / ticks); read++) {
          for (int tick = 0; tick < ticks; tick++) {
            exercise.tick();
          }
          List<String> frame = probe.ask("next", 0);
          for (int waited = 0; frame.isEmpty(); waited++) {
            assertThat(waited).as("ticks waited for a fresh frame").isLessThan(60);
            exercise.tick();
            frame = probe.ask("next", 0);
          }
          long timeNanos = Probe.timeNanos(frame);
          assertThat(exercise.nowNanos - timeNanos)
              .as("the age at one read in %d ticks", ticks)
              .isLessThan(OLDEST_NANOS);
          host.take(frame, probe.ask("news", "-"));
          assertThat(host.descriptions.keySet())
              .containsExactlyInAnyOrderElementsOf(exercise.entitiesByTime.get(timeNanos));
          assertThat(host.pdus).hasSize((int) (timeNanos / PERIOD_NANOS));
          for (String entity : Probe.after("entity", frame)) {
            assertThat(Probe.reals(entity)[0])
                .isCloseTo(100 * Nanos.toSeconds(timeNanos), within(1e-3));
          }
        }
      }
      assertThat(exercise.pdus).startsWith(host.pdus.toArray(String[]::new));
    }
  }

  @EachClient
  void aHostThatKeepsUpGetsEveryFrame(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      for (int frame = 0; frame < 7; frame++) {
        box.send(new MadeFrame(), frame * PERIOD_NANOS);
      }
      for (int frame = 0; frame < 7; frame++) {
        assertThat(Probe.timeNanos(probe.next())).isEqualTo(frame * PERIOD_NANOS);
      }
      probe.tell("next", 0);
    }
  }

  @EachClient
  void aReplyIsNeverSkipped(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      probe.line("request", 0);
      probe.line("request", 0);
      box.send(new MadeFrame(), 0);
      box.send(new MadeFrame().answering(1), Nanos.SECOND);
      box.send(new MadeFrame().answering(2), 2 * Nanos.SECOND);
      assertThat(probe.next()).containsExactly("frame 1 1000000000 0");
      assertThat(probe.next()).containsExactly("frame 2 2000000000 0");
    }
  }

  @EachClient
  void aHostThatPollsRarelyAndNeverWaitsStillGetsFrames(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      long nowNanos = 0;
      List<String> frame = List.of();
      for (int poll = 0; frame.isEmpty(); poll++) {
        assertThat(poll).as("polls without a frame").isLessThan(10);
        while (box.windowIsOpen()) {
          nowNanos += PERIOD_NANOS;
          box.send(new MadeFrame(), nowNanos);
        }
        Thread.sleep(300);
        nowNanos += Nanos.SECOND;
        long freshNanos = nowNanos;
        FutureTask<Void> answering =
            new FutureTask<>(
                () -> {
                  // As at a fixed rate, the next frame comes a while after the window opens.
                  do {
                    Thread.sleep(60);
                  } while (!box.hasMessage());
                  Thread.sleep(30);
                  box.send(new MadeFrame(), freshNanos);
                  return null;
                });
        new Thread(answering).start();
        frame = probe.ask("next", 0);
        answering.get();
      }
      assertThat(Probe.timeNanos(frame)).isEqualTo(nowNanos);
    }
  }

  /** A few large frames fill the socket, so the box stops with most of the window unused. */
  @EachClient
  void framesThatFilledTheSocketDuringAPauseAreStale(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      box.send(new MadeFrame().period(PERIOD_NANOS), 0);
      probe.next();
      byte[] large = State.other(Pdu.FIRE, 8000);
      // A new socket on Linux takes about 64 KiB.
      for (int frame = 1; frame <= 5; frame++) {
        box.send(new MadeFrame().pdu(large).pdu(large), frame * PERIOD_NANOS);
      }
      Thread.sleep(500);
      probe.tell("next", 0);
      box.send(new MadeFrame(), 100 * Nanos.SECOND);
      List<String> frame = probe.next();
      assertThat(Probe.timeNanos(frame)).isEqualTo(100 * Nanos.SECOND);
      assertThat(Probe.after("pdu", frame)).hasSize(10);
    }
  }
}
