package dev.reckoner.sim.predict.track;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.world.Arrival;
import dev.reckoner.world.Entity;
import dev.reckoner.world.World;
import dev.reckoner.world.WorldListener;
import dev.reckoner.world.WorldSettings;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a capture's entity reports by the box's own rules: checked, merged, ordered and dated. */
public final class CapturedReports {
  /** Takes an entity just after a report of it. */
  public interface Reader {
    void reported(Entity entity, long arrivalNanos);
  }

  private CapturedReports() {}

  public static void read(Path file, Consumer<String> warnings, Reader reader) {
    WorldListener listener =
        new WorldListener() {
          @Override
          public void updated(Entity entity, int changes, long nowNanos) {
            if ((changes & REPORTED) != 0) {
              reader.reported(entity, nowNanos);
            }
          }

          @Override
          public void removed(Entity entity, boolean deactivated, long nowNanos) {}
        };
    World world =
        new World(WorldSettings.DEFAULT, new FigureValues<>(CoreFigure.values()), listener);
    PduCursor cursor = new PduCursor();
    Arrival arrival = new Arrival();
    try (CaptureReader capture = CaptureReader.open(file).onlyDis()) {
      while (capture.next()) {
        byte[] data = capture.data();
        world.keepUp(capture.timeNanos());
        for (cursor.reset(data, capture.offset(), capture.length()); cursor.next(); ) {
          if (cursor.defect() == null && Pdu.isEntityState(Pdu.type(data, cursor.at()))) {
            arrival.source = capture.source();
            arrival.nowNanos = capture.timeNanos();
            world.acceptState(
                arrival.moveTo(data, cursor.at(), cursor.length()),
                world.entities().slotOf(arrival.key()));
          }
        }
      }
      capture.warnings().forEach(warnings);
    }
  }
}
