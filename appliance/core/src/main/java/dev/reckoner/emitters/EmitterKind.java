package dev.reckoner.emitters;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.metrics.CoreFigure;
import org.jspecify.annotations.Nullable;

/** What an {@link Emitter} is. Each kind has its own cap, so a flood of one displaces no other. */
public enum EmitterKind {
  TRANSMITTER(8192, CoreFigure.TRANSMITTERS),
  IFF(8192, CoreFigure.IFF_SYSTEMS),
  EMISSION(8192, CoreFigure.EMISSION_SYSTEMS),
  DESIGNATOR(1024, CoreFigure.DESIGNATORS);

  private final int most;
  final CoreFigure gauge;

  EmitterKind(int most, CoreFigure gauge) {
    this.most = most;
    this.gauge = gauge;
  }

  /** How many the table keeps. */
  public int most() {
    return most;
  }

  /** The {@link Emitter#number} in a whole PDU at this offset, or for an Emission in a system. */
  public int numberIn(byte[] data, int at) {
    return switch (this) {
      case TRANSMITTER -> TransmitterPdu.radioNumber(data, at);
      case IFF -> IffPdu.systemType(data, at) << Byte.SIZE | IffPdu.systemDesignator(data, at);
      case EMISSION -> Bytes.u8(data, at + EmissionPdu.SYSTEM_NUMBER);
      case DESIGNATOR -> DesignatorPdu.code(data, at);
    };
  }

  /** The kind that a PDU of this type reports, or null. */
  public static @Nullable EmitterKind of(int pduType) {
    return switch (pduType) {
      case Pdu.TRANSMITTER -> TRANSMITTER;
      case Pdu.IFF -> IFF;
      case Pdu.EMISSION -> EMISSION;
      case Pdu.DESIGNATOR -> DESIGNATOR;
      default -> null;
    };
  }
}
