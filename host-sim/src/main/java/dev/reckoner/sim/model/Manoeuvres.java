package dev.reckoner.sim.model;

import dev.reckoner.math.Nanos;
import dev.reckoner.sending.TrueState;

/**
 * The high-fidelity model: a platform that manoeuvres at random, for ever. The path depends on the
 * seed alone, never on the times asked for. Going back by more than half a second may replay it
 * from the start.
 */
public final class Manoeuvres implements Trajectory {
  private final Handling handling;
  private final Area area;
  private final long seed;
  private final long legNanos;

  private Crew crew;
  private TrueState legEnd = new TrueState();
  private TrueState spare = new TrueState();
  private Leg current = new Leg();
  private Leg previous = new Leg();

  public Manoeuvres(Platform platform, Area area, long seed) {
    handling = Handling.of(platform);
    this.area = area;
    this.seed = seed;
    legNanos = Nanos.ofSeconds(handling.legS());
    crew = new Crew(handling, area, seed, legEnd);
    startLegs();
  }

  /** Two legs, of which the first ends at a time that the seed picks, so that none are in step. */
  private void startLegs() {
    addLeg(-legNanos - Math.floorMod(seed, legNanos));
    addLeg(current.endNanos());
  }

  private void addLeg(long startNanos) {
    TrueState start = legEnd;
    legEnd = spare;
    spare = start;
    crew.advance(start, legEnd);
    Leg reused = previous;
    previous = current;
    current = reused.set(start, startNanos, legEnd, startNanos + legNanos);
  }

  @Override
  public TrueState at(long nanos, TrueState into) {
    if (nanos < current.startNanos()) {
      if (nanos >= previous.startNanos()) {
        return previous.at(nanos, into);
      }
      crew = new Crew(handling, area, seed, legEnd);
      startLegs();
    }
    while (nanos >= current.endNanos()) {
      addLeg(current.endNanos());
    }
    return current.at(nanos, into);
  }
}
