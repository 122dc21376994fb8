package dev.reckoner.sim.bench;

import dev.reckoner.sim.bench.Programs.MissingException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The box and its hosts over cables, where a frame costs as many packets as it would on a site. */
final class CableBench {
  /** What can be run alone, in the order in which they run. */
  enum Part {
    PACKETS("Packets and bytes to a host"),
    CAPACITY("100,000 entities over a cable"),
    CPU("The box and a C host, beside the C receiver"),
    TURRETS("The same with turrets and events"),
    JAVA("A Java host, beside the C receiver"),
    PYTHON("A Python host");

    private final String work;

    Part(String work) {
      this.work = work;
    }
  }

  private CableBench() {}

  static List<Row> run(List<Part> parts, int seconds) throws IOException {
    try {
      Namespace.checkPossible();
    } catch (IOException e) {
      String why = "needs network namespaces, ip and ethtool (" + e.getMessage() + ")";
      return parts.stream().map(part -> Row.skipped(part.work, why)).toList();
    }
    List<Row> rows = new ArrayList<>();
    try (Programs programs = new Programs()) {
      CableLoad load = new CableLoad(programs, seconds);
      CableCpu cpu = new CableCpu(programs, seconds);
      for (Part part : parts) {
        try {
          rows.addAll(
              switch (part) {
                case PACKETS -> load.packets();
                case CAPACITY -> load.capacity();
                case CPU -> cpu.boxAndCHost(CableCpu.ROTATING, "");
                case TURRETS -> cpu.boxAndCHost(CableCpu.WITH_TURRETS, ", with turrets and events");
                case JAVA -> cpu.javaHost();
                case PYTHON -> cpu.pythonHosts();
              });
        } catch (MissingException e) {
          rows.add(Row.skipped(part.work, e.reason()));
        }
      }
    }
    return rows;
  }
}
