package dev.reckoner.collections;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CollectionsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aRecordQueueKeepsOrderAndContentThroughWrapsAndGrowth() {
    RecordQueue queue = new RecordQueue(20_000);
    ArrayDeque<byte[]> expected = new ArrayDeque<>();
    int refused = 0;
    for (int step = 0; step < 100_000; step++) {
      if (expected.isEmpty() || random.nextInt(100) < (step / 5000 % 2 == 0 ? 52 : 46)) {
        byte[] record = new byte[random.nextInt(400)];
        random.nextBytes(record);
        if (queue.offer(record.length, -record.length, record, 0, record.length)) {
          expected.add(record);
        } else {
          refused++;
          assertThat(expected.stream().mapToInt(kept -> kept.length + 20).sum())
              .isGreaterThan(19_000);
        }
      } else {
        byte[] record = expected.remove();
        assertThat(
                Arrays.copyOfRange(queue.data(), queue.offset(), queue.offset() + queue.length()))
            .isEqualTo(record);
        assertThat(queue.time()).isEqualTo(record.length).isEqualTo(-queue.tag());
        queue.remove();
      }
      assertThat(queue.size()).isEqualTo(expected.size());
    }
    assertThat(refused).isPositive();
  }

  @Test
  void aRecordQueueGivesUpRecordsFromAnywhereBeforeATag() {
    RecordQueue queue = new RecordQueue(20_000);
    ArrayDeque<Integer> expected = new ArrayDeque<>();
    for (int step = 0; step < 20_000; step++) {
      int choice = random.nextInt(100);
      if (choice < 55 || expected.isEmpty()) {
        if (queue.offer(0, step, new byte[step % 400], 0, step % 400)) {
          expected.add(step);
        }
      } else if (choice < 95) {
        assertThat(queue.tag()).isEqualTo((long) expected.remove());
        queue.remove();
      } else {
        int limit = step - random.nextInt(20);
        queue.removeIf(limit, (time, tag, data, at, length) -> tag % 5 == choice % 5);
        expected.removeIf(tag -> tag < limit && tag % 5 == choice % 5);
        List<Integer> lengths = new ArrayList<>();
        queue.forEach((data, at, length) -> lengths.add(length));
        assertThat(lengths).isEqualTo(expected.stream().map(tag -> tag % 400).toList());
      }
    }
  }

  @Test
  void aRankingPicksWhatSortingWould() {
    Ranking ranking = new Ranking();
    for (int trial = 0; trial < 500; trial++) {
      int[] scores = random.ints(random.nextInt(300), 0, 1 + trial).toArray();
      int count = random.nextInt(310);
      ranking.clear();
      IntStream.range(0, scores.length).forEach(slot -> ranking.add((float) scores[slot], slot));
      List<Integer> picked = new ArrayList<>();
      for (ranking.keepHighest(count); ranking.size() > 0; ranking.removeHighest()) {
        picked.add(scores[ranking.highestSlot()]);
      }
      assertThat(picked)
          .isEqualTo(
              IntStream.of(scores).boxed().sorted(Comparator.reverseOrder()).limit(count).toList());
    }
  }
}
