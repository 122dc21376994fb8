package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.model.Range;
import java.util.SplittableRandom;

/** A tank's turret, which slews and rests by turns, as the articulated parts of its PDU. */
final class Turret {
  static final int RECORDS = 3;

  private static final int AZIMUTH = 4107;
  private static final int AZIMUTH_RATE = 4108;
  private static final int GUN_ELEVATION = 4429;
  private static final float ELEVATION_RADIANS = 0.02f;
  private static final double FASTEST_RADIANS_PER_S = 0.5;
  private static final Range SLEW_S = new Range(1, 4);
  private static final Range REST_S = new Range(3, 20);

  private final SplittableRandom random;
  private double startAzimuth, rate, startS, endS;
  private double sentAzimuth, sentRate, sentAtS;
  private byte changes;

  Turret(SplittableRandom random) {
    this.random = random;
    endS = REST_S.draw(random) * random.nextDouble();
  }

  double azimuth(long nanos) {
    double seconds = Nanos.toSeconds(nanos);
    while (seconds >= endS) {
      startAzimuth += rate * (endS - startS);
      startS = endS;
      rate = rate == 0 ? random.nextDouble(-1, 1) * FASTEST_RADIANS_PER_S : 0;
      endS += (rate == 0 ? REST_S : SLEW_S).draw(random);
    }
    return startAzimuth + rate * (seconds - startS);
  }

  /** How far the azimuth that receivers reckon is from the true one. */
  double errorRadians(long nanos) {
    return Math.abs(sentAzimuth + sentRate * (Nanos.toSeconds(nanos) - sentAtS) - azimuth(nanos));
  }

  void write(byte[] pdu, long nanos) {
    double azimuth = azimuth(nanos);
    if (azimuth != sentAzimuth || rate != sentRate) {
      changes++;
    }
    sentAzimuth = azimuth;
    sentRate = rate;
    sentAtS = Nanos.toSeconds(nanos);
    put(pdu, 0, 0, AZIMUTH, (float) Math.IEEEremainder(azimuth, 2 * Math.PI));
    put(pdu, 1, 0, AZIMUTH_RATE, (float) rate);
    put(pdu, 2, 1, GUN_ELEVATION, ELEVATION_RADIANS);
  }

  private void put(byte[] pdu, int index, int parent, int partType, float value) {
    VariableRecord.putArticulated(
        pdu, EntityStatePdu.recordOffset(index), partType, value, changes, parent);
  }
}
