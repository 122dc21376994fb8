package dev.reckoner.sim.model;

/**
 * How one kind of platform moves. Its crew picks a new turn, speed and height every so often.
 *
 * @param legS the time between the states that the model integrates
 * @param turnRadiansPerS the hardest turn
 * @param turnResponseS how long it takes to go from straight to the hardest turn
 * @param holdS how long each choice lasts
 * @param straightShare the share of choices that are to go straight on
 * @param haltShare the share of choices that are to stop
 * @param swayRadians pitch and roll from rough ground or swell
 */
record Handling(
    double legS,
    Range speedMps,
    double accelerationMps2,
    double turnRadiansPerS,
    double turnResponseS,
    Range heightM,
    Range holdS,
    double straightShare,
    double haltShare,
    double swayRadians) {

  static Handling of(Platform platform) {
    return switch (platform) {
      case FIGHTER ->
          new Handling(
              0.5,
              new Range(180, 300),
              6,
              0.27,
              0.5,
              new Range(2000, 9000),
              new Range(0.5, 1.5),
              0.1,
              0,
              0);
      case STRIKE ->
          new Handling(
              1,
              new Range(180, 280),
              4,
              0.15,
              2,
              new Range(1000, 9000),
              new Range(5, 25),
              0.4,
              0,
              0);
      case TRANSPORT ->
          new Handling(
              1,
              new Range(130, 220),
              1,
              0.03,
              5,
              new Range(6000, 11_000),
              new Range(30, 120),
              0.7,
              0,
              0);
      case HELICOPTER ->
          new Handling(
              1, new Range(25, 70), 2, 0.15, 2, new Range(100, 500), new Range(5, 20), 0.4, 0, 0);
      case TANK ->
          new Handling(
              1, new Range(3, 14), 1.5, 0.25, 1, new Range(0, 0), new Range(4, 20), 0.5, 0.2, 0.03);
      case TRUCK ->
          new Handling(
              1, new Range(8, 22), 1.5, 0.12, 2, new Range(0, 0), new Range(8, 40), 0.6, 0.2, 0.01);
      case SHIP ->
          new Handling(
              1,
              new Range(5, 15),
              0.1,
              0.02,
              10,
              new Range(0, 0),
              new Range(60, 240),
              0.7,
              0,
              0.025);
    };
  }

  boolean flies() {
    return heightM.most() > 0;
  }
}
