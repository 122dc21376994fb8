package dev.reckoner.dis;

/** What the Transmitter, IFF, Emission and Designator PDUs share. */
public final class EmitterPdus {
  private EmitterPdus() {}

  /** Whether a PDU of one of the four types is whole, names its owner, and has sound numbers. */
  public static boolean isReadable(byte[] data, int at, int length) {
    if (!Pdu.isWhole(data, at, length) || !EntityKey.namesOne(EntityStatePdu.key(data, at))) {
      return false;
    }
    return switch (Pdu.type(data, at)) {
      case Pdu.TRANSMITTER -> TransmitterPdu.isSound(data, at);
      case Pdu.DESIGNATOR -> DesignatorPdu.isSound(data, at);
      default -> true;
    };
  }
}
