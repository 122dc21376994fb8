package dev.reckoner.sim.watch.demo;

/** The parts of the demo, which share its time equally. */
enum Phase {
  CALM(
      "Calm: aircraft, vehicles and ships report by threshold and heartbeat, and talk on four nets."),
  STORM("Storm: a second site joins, and reports every platform in every one of its frames."),
  FAULTY("Faulty sender: site 3 has a slow clock, jumps, short PDUs and an ID used twice.");

  final String story;

  Phase(String story) {
    this.story = story;
  }

  static double lengthS(double demoS) {
    return demoS / values().length;
  }

  static Phase at(double timeS, double demoS) {
    return values()[(int) Math.max(0, Math.min(timeS / lengthS(demoS), values().length - 1))];
  }
}
