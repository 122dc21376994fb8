package dev.reckoner.sim.exercise.extract;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.replay.Announcement;
import dev.reckoner.sim.replay.Scene;
import dev.reckoner.world.Entity;
import dev.reckoner.world.WorldListener;
import dev.reckoner.world.WorldSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Writes a span as a pcap that stands on its own: first what is live at its start, and then the
 * datagrams as they came.
 *
 * <p>The Stop/Freeze that holds an entity at the start is not in the span, so the entity would time
 * out. Its frozen state is therefore repeated until the hold ends, and then given once more.
 */
final class Cut implements Extraction.Taker {
  /** The shortest usual heartbeat, which is a radio's. */
  private static final long REPEAT_NANOS = 2 * Nanos.SECOND;

  private final Path file;
  private final PcapWriter out;
  private final ChosenEntities chosen;
  private final Scene scene;
  private final PduCursor cursor = new PduCursor();
  private final Set<Long> held = new LinkedHashSet<>();
  private long startEpochNanos;
  private long repeatAtNanos;
  private boolean holdsChanged;
  private long copied;
  private long announced;

  Cut(Path file, PcapWriter out, ChosenEntities chosen, WorldSettings settings) {
    this.file = file;
    this.out = out;
    this.chosen = chosen;
    scene =
        new Scene(
            settings,
            new WorldListener() {
              @Override
              public void updated(Entity entity, int changes, long nowNanos) {
                holdsChanged |= (changes & REPORTED) == 0 && held.contains(entity.key());
              }

              @Override
              public void removed(Entity entity, boolean deactivated, long nowNanos) {}
            });
  }

  /** Datagrams that are the capture's own, or one PDU of its own. */
  long copied() {
    return copied;
  }

  /** PDUs that were made up to tell of what was live at the start. */
  long announced() {
    return announced;
  }

  @Override
  public Scene scene() {
    return scene;
  }

  @Override
  public void begin(CaptureReader reader, long nanos) {
    startEpochNanos = reader.startEpochNanos().orElse(0);
    scene.advance(nanos);
    scene.owners().stream().filter(chosen::includes).forEach(held::add);
    announceHeld(nanos);
  }

  /** Announces all that were held when last asked, and keeps those that still are. */
  private void announceHeld(long nanos) {
    scene.advance(nanos);
    for (long owner : held) {
      for (Announcement report : scene.announce(owner, nanos)) {
        byte[] pdu = report.pdu();
        write(nanos, report.source(), report.destination(), pdu, 0, pdu.length);
        announced++;
      }
    }
    held.removeIf(owner -> !scene.isHeld(owner, nanos));
    holdsChanged = false;
    repeatAtNanos = nanos + REPEAT_NANOS;
  }

  @Override
  public void take(CaptureReader datagram) {
    repeatHeldUntil(datagram.timeNanos());
    copy(datagram);
    if (!held.isEmpty()) {
      scene.accept(datagram);
      if (holdsChanged) {
        announceHeld(datagram.timeNanos());
      }
    }
  }

  @Override
  public void end(long nanos) {
    repeatHeldUntil(nanos);
  }

  private void repeatHeldUntil(long nanos) {
    while (!held.isEmpty() && repeatAtNanos <= nanos) {
      announceHeld(repeatAtNanos);
    }
  }

  /** A bundle that is wanted only in part is taken apart. A coupled Attribute keeps its leader. */
  private void copy(CaptureReader datagram) {
    if (chosen.isEverything() || isWantedWhole(datagram)) {
      copy(datagram, datagram.offset(), datagram.length());
      return;
    }
    for (cursor.reset(datagram.data(), datagram.offset(), datagram.length()); cursor.next(); ) {
      int at = cursor.at();
      if (isWanted(datagram)) {
        copy(datagram, at, cursor.at() + cursor.length() - at);
      }
    }
  }

  private boolean isWantedWhole(CaptureReader datagram) {
    for (cursor.reset(datagram.data(), datagram.offset(), datagram.length()); cursor.next(); ) {
      if (!isWanted(datagram)) {
        return false;
      }
    }
    return true;
  }

  /** Judges the cursor's PDU, and steps to its Attribute if it has one. */
  private boolean isWanted(CaptureReader datagram) {
    boolean wanted = chosen.concerns(datagram.data(), cursor.at(), cursor.length());
    if (cursor.defect() == null) {
      cursor.nextIfCoupled();
    }
    return wanted;
  }

  private void copy(CaptureReader datagram, int at, int length) {
    write(
        datagram.timeNanos(),
        datagram.source(),
        datagram.destination(),
        datagram.data(),
        at,
        length);
    copied++;
  }

  private void write(long nanos, long source, long destination, byte[] data, int at, int length) {
    try {
      out.write(startEpochNanos + nanos, source, destination, data, at, length);
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    } catch (IllegalArgumentException tooLate) {
      throw new BadInputException(file + ": " + tooLate.getMessage(), tooLate);
    }
  }
}
