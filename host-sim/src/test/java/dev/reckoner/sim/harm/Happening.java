package dev.reckoner.sim.harm;

/** What goes on in a real exercise besides flying and shooting. Each seed draws some of these. */
enum Happening {
  JITTER,
  ECHOES,
  HANDOVERS,
  CLASHES,
  SEVERAL_EXERCISES,
  PAUSES,
  REPORTS_THROUGH_A_PAUSE,
  ENDS_OF_RUNS,
  SEVERAL_CLOCKS,
  CLOCK_STEPS,
  LENGTH_ZERO,
  PARTS_AS_DOUBLES,
  VERSION_ONE,
  SENDER_RESTARTS,
  HOST_RESTARTS,
  BOX_RESTARTS,
  TWO_BOXES,
  AN_OLD_HOST
}
