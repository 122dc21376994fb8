package dev.reckoner.sim.predict.track;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.sim.replay.Scene;
import dev.reckoner.world.Entity;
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
    Scene scene = new Scene(WorldSettings.DEFAULT, listener);
    try (CaptureReader capture = CaptureReader.open(file).onlyDis()) {
      while (capture.next()) {
        scene.accept(capture);
      }
      capture.warnings().forEach(warnings);
    }
  }
}
