package dev.reckoner.dis;

/** How a PDU that is not an entity's state is queued, and counted if it is lost. */
public enum PduClass {
  EVENT,
  RADIO,
  EMISSION,
  OTHER;

  public static PduClass of(int type) {
    return switch (type) {
      case 2, 3, 4, 49, 50, 66, 68, 69 -> EVENT; // Warfare and collisions.
      case 25, 26, 27, 31, 32 -> RADIO;
      case 23, 24, 28, 29, 30 -> EMISSION;
      default -> (type >= 11 && type <= 22) || (type >= 51 && type <= 65) ? EVENT : OTHER;
    };
  }

  /** Whether the PDU is known to have its originator's ID straight after the header. */
  public static boolean namesOriginator(int type) {
    boolean liveEntity = type >= 46 && type <= 50;
    return type >= Pdu.ENTITY_STATE && type <= Pdu.ATTRIBUTE && !liveEntity;
  }

  /** How many entity IDs an event has straight after the header. */
  public static int entitiesNamed(int type) {
    return switch (type) {
      case Pdu.FIRE, Pdu.DETONATION -> 3;
      case 49, 50 -> 0;
      case 68, 69 -> 1;
      default -> 2;
    };
  }
}
