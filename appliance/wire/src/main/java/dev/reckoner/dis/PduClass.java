package dev.reckoner.dis;

/** The classes of traffic, each with its own promise under a cap and its own figures of delay. */
public enum PduClass {
  /** Fire, Detonation, Collision, Start and Stop. */
  EVENT,
  /** A Signal that carries speech, by radio or by intercom. */
  VOICE,
  /** An entity's state, be it news or a heartbeat. */
  STATE,
  /** The state of an emitter or a radio: Emission, IFF, Designator, Transmitter and the like. */
  EMISSION,
  /** Data links, management other than Start and Stop, and all the rest. */
  DATA;

  private static final int RECEIVER = 27;
  private static final int INTERCOM_CONTROL = 32;

  public static PduClass of(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    if (type == Pdu.SIGNAL || type == SignalPdu.INTERCOM) {
      return SignalPdu.hasAudio(data, at, length) ? VOICE : DATA;
    }
    if (Pdu.isEntityState(type)) {
      return STATE;
    }
    return isEvent(type) ? EVENT : isEmission(type) || isRadio(type) ? EMISSION : DATA;
  }

  public static boolean isEvent(int type) {
    return switch (type) {
      case Pdu.FIRE, Pdu.DETONATION, Pdu.COLLISION, 49, 50, 66, 68, 69 -> true;
      case Pdu.START_RESUME, Pdu.STOP_FREEZE, Pdu.START_RESUME_RELIABLE, Pdu.STOP_FREEZE_RELIABLE ->
          true;
      default -> false;
    };
  }

  /** Whether the type is of the family of Emission, Designator and IFF. */
  public static boolean isEmission(int type) {
    return type == Pdu.EMISSION || type == Pdu.DESIGNATOR || (type >= Pdu.IFF && type <= 30);
  }

  /** Whether the type is of the family of Transmitter and Signal. */
  public static boolean isRadio(int type) {
    return (type >= Pdu.TRANSMITTER && type <= RECEIVER)
        || type == SignalPdu.INTERCOM
        || type == INTERCOM_CONTROL;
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
