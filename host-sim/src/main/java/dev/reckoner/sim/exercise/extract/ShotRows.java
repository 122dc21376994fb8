package dev.reckoner.sim.exercise.extract;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.WarfarePdu;
import java.util.List;
import java.util.function.LongFunction;

/** The table of shots, in which a row is one Fire or Detonation PDU. */
final class ShotRows extends Rows {
  private static final List<String> MUNITION_HEADINGS =
      List.of("warhead", "fuse", "quantity", "rate_per_minute");

  /** In version 7, bits of the header's status say that a descriptor is not a munition's. */
  private static final int STATUS = 10;

  private static final int FIRE_OF_NO_MUNITION = 0x10;
  private static final int DETONATION_OF_NO_MUNITION = 0x30;

  private static final double FARTHEST_M = 1e9;

  private final LongFunction<String> markings;

  /** {@code markings} gives an empty one for a key that it does not know. */
  ShotRows(Sheet sheet, LongFunction<String> markings) {
    super(
        sheet,
        List.of(
            List.of("kind", "event_id", "firer_id", "firer_marking", "target_id", "target_marking"),
            List.of("munition_id", "munition_type"),
            MUNITION_HEADINGS,
            PLACE_HEADINGS,
            List.of("range_m", "result")));
    this.markings = markings;
  }

  /** Takes a PDU that has at least its kind's fixed part. */
  void add(WarfarePdu kind, byte[] data, int at, long nanos) {
    boolean fire = kind == WarfarePdu.FIRE;
    long firer = Pdu.entityKey(data, at, WarfarePdu.FIRER);
    long target = Pdu.entityKey(data, at, WarfarePdu.TARGET);
    beginRow(nanos, firer);
    sheet.word(fire ? "fire" : "detonation");
    id(Pdu.entityKey(data, at, WarfarePdu.EVENT));
    id(firer);
    sheet.text(markings.apply(firer));
    id(target);
    sheet.text(markings.apply(target));
    id(Pdu.entityKey(data, at, WarfarePdu.MUNITION));
    int noMunition = fire ? FIRE_OF_NO_MUNITION : DETONATION_OF_NO_MUNITION;
    descriptor(
        data,
        at + kind.descriptorAt,
        Pdu.version(data, at) < 7 || (data[at + STATUS] & noMunition) == 0);
    place(data, at + kind.locationAt, at + kind.velocityAt);
    if (fire) {
      sheet.number(Bytes.f32(data, at + WarfarePdu.FIRE_RANGE), 2);
      sheet.blanks(1);
    } else {
      sheet.blanks(1);
      sheet.integer(Bytes.u8(data, at + WarfarePdu.DETONATION_RESULT));
    }
    sheet.endRow();
  }

  /** 0:0:0 stands for nothing. */
  private void id(long key) {
    sheet.text(EntityKey.id(key) == 0 ? "" : EntityKey.format(key));
  }

  private void descriptor(byte[] data, int at, boolean ofMunition) {
    sheet.text(EntityType.format(Bytes.i64(data, at)));
    if (!ofMunition) {
      sheet.blanks(MUNITION_HEADINGS.size());
      return;
    }
    for (int field = 0; field < MUNITION_HEADINGS.size(); field++) {
      sheet.integer(Bytes.u16(data, at + Long.BYTES + field * Short.BYTES));
    }
  }

  /** A sender that has no place to give leaves zeros, which are not the centre of the earth. */
  private void place(byte[] data, int locationAt, int velocityAt) {
    double x = Bytes.f64(data, locationAt);
    double y = Bytes.f64(data, locationAt + Double.BYTES);
    double z = Bytes.f64(data, locationAt + 2 * Double.BYTES);
    double fromCentreM = Math.sqrt(x * x + y * y + z * z);
    if (fromCentreM > 0 && fromCentreM < FARTHEST_M) {
      place(
          x,
          y,
          z,
          Bytes.f32(data, velocityAt),
          Bytes.f32(data, velocityAt + Float.BYTES),
          Bytes.f32(data, velocityAt + 2 * Float.BYTES));
    } else {
      sheet.blanks(PLACE_HEADINGS.size());
    }
  }
}
