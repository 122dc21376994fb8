package dev.reckoner.dis;

/** The dead-reckoning algorithms: Fixed or Rotating, Position or Velocity rate, World or Body. */
public enum Algorithm {
  STATIC(1),
  FPW(2),
  RPW(3),
  RVW(4),
  FVW(5),
  FPB(6),
  RPB(7),
  RVB(8),
  FVB(9);

  private final int number;

  Algorithm(int number) {
    this.number = number;
  }

  /** The number on the wire. */
  public int number() {
    return number;
  }

  /** False for 0, 1 and numbers that no table lists. */
  public static boolean moves(int number) {
    return number >= 2 && number <= 9;
  }

  public static boolean rotates(int number) {
    return number == 3 || number == 4 || number == 7 || number == 8;
  }

  public static boolean accelerates(int number) {
    return number == 4 || number == 5 || number == 8 || number == 9;
  }

  public static boolean usesBodyAxes(int number) {
    return number >= 6 && number <= 9;
  }
}
