package dev.reckoner.capacity;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * How far one kind of workload could be raised.
 *
 * @param carried the largest that was carried; null if none was
 * @param failed the next one up; null if there is none to try
 */
record Ceiling(String name, @Nullable LoadResult carried, @Nullable LoadResult failed) {
  static final int REPORTS_PER_SECOND = 2;

  private static final int LEAST_ENTITIES = 100;
  private static final int USUAL_ENTITIES = 10_000;

  /** A gigabit LAN carries 595,000 Entity State PDUs a second. */
  private static final int MOST_PDUS_PER_SECOND = 500_000;

  private static final List<Integer> HOSTS = List.of(1, 2, 3, 4, 8, 12, 16);

  /**
   * Finds the most entities. Then, with an exercise that leaves room, it finds the most PDUs a
   * second and the most hosts.
   */
  static List<Ceiling> findAll(int tableSize, IOFunction<Workload, LoadResult> trial)
      throws IOException {
    List<Ceiling> ceilings = new ArrayList<>();
    Ceiling most =
        find(
            "entities",
            steps(LEAST_ENTITIES, tableSize).mapToObj(n -> exercise(n, 1)).toList(),
            trial);
    ceilings.add(most);
    if (most.carried != null) {
      int room = Math.min(USUAL_ENTITIES, most.carried.workload().entities() / 2);
      int entities = steps(LEAST_ENTITIES, room).max().orElse(LEAST_ENTITIES);
      ceilings.add(
          find(
              "PDUs a second",
              steps(REPORTS_PER_SECOND * entities, MOST_PDUS_PER_SECOND)
                  .mapToObj(rate -> new Workload(entities, rate, 1))
                  .toList(),
              trial));
      ceilings.add(find("hosts", HOSTS.stream().map(n -> exercise(entities, n)).toList(), trial));
    }
    return ceilings;
  }

  private static Workload exercise(int entities, int hosts) {
    return new Workload(entities, REPORTS_PER_SECOND * entities, hosts);
  }

  /** Round numbers, each at most half as large again as the last: 100, 150, 200, 300 and so on. */
  private static IntStream steps(int least, int most) {
    return IntStream.of(10, 100, 1000, 10_000)
        .flatMap(scale -> IntStream.of(10, 15, 20, 30, 40, 50, 70).map(step -> step * scale))
        .filter(step -> step >= least && step <= most);
  }

  /** Halves the rising workloads until one that is carried stands next to one that is not. */
  private static Ceiling find(
      String name, List<Workload> workloads, IOFunction<Workload, LoadResult> trial)
      throws IOException {
    LoadResult carried = null;
    LoadResult failed = null;
    int from = 0;
    int until = workloads.size();
    while (from < until) {
      int middle = (from + until) / 2;
      LoadResult result = trial.apply(workloads.get(middle));
      if (result.shortfall().isEmpty()) {
        carried = result;
        from = middle + 1;
      } else {
        failed = result;
        until = middle;
      }
    }
    return new Ceiling(name, carried, failed);
  }
}
