package dev.reckoner.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CopiesTest {
  private final DatagramBatch batch = new DatagramBatch();

  private boolean isCopy(Copies copies, int content, int way, long nowNanos) {
    byte[] pdu = State.of(content).bytes();
    return copies.isLastACopy(batch.setOne(pdu, 0, pdu.length, 1, 2), way, nowNanos);
  }

  @Test
  void eachDatagramCountsAsOftenAsItWasSentHoweverTheSocketsAreRead() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      int ways = 2 + random.nextInt(3);
      // Few contents, so that most are repeats. Some reach every way, and the rest only one.
      List<ArrayDeque<Integer>> sockets =
          Stream.generate(ArrayDeque<Integer>::new).limit(ways).toList();
      int[] sent = new int[10];
      for (int i = 0; i < 100; i++) {
        int content = random.nextInt(sent.length);
        sent[content]++;
        for (int way = 0; way < ways; way++) {
          if (content >= ways || content == way) {
            sockets.get(way).add(content);
          }
        }
      }
      Copies copies = new Copies(ways, 16);
      int[] counted = new int[sent.length];
      for (long nowNanos = 0;
          sockets.stream().anyMatch(socket -> !socket.isEmpty());
          nowNanos += 1000) {
        int way = random.nextInt(ways);
        for (int run = random.nextInt(40); run > 0 && !sockets.get(way).isEmpty(); run--) {
          int content = sockets.get(way).remove();
          counted[content] += isCopy(copies, content, way, nowNanos) ? 0 : 1;
        }
      }
      assertThat(counted).as("seed %d", seed).isEqualTo(sent);
    }
  }

  @Test
  void aSenderThatMovesToAnotherPortIsStillHeard() {
    Copies copies = new Copies(2, 16);
    for (int second = 0; second < 10; second++) {
      assertThat(isCopy(copies, 1, second / 5, second * Nanos.SECOND)).isFalse();
    }
  }

  @Test
  void theOldestIsForgottenFirst() {
    Copies copies = new Copies(2, 4);
    for (int content = 0; content < 100; content++) {
      assertThat(isCopy(copies, content, 0, 0)).isFalse();
      assertThat(content < 3 || isCopy(copies, content - 3, 1, 0)).isTrue();
    }
    assertThat(isCopy(copies, 0, 1, 0)).isFalse();
  }
}
