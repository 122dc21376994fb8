package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.PduCursor;
import dev.reckoner.translate.Renamer;
import dev.reckoner.translate.ToHost;
import dev.reckoner.translate.Translation;
import dev.reckoner.world.Origin;
import dev.reckoner.world.World;
import java.util.Arrays;
import java.util.List;

/**
 * Lets a host for which the box translates be measured against the LAN. Its model keeps the version
 * and the types that it is sent, but knows everything by the LAN's IDs.
 */
final class HostTerms {
  private final ToHost toHost;
  private final Renamer back;
  private final PduCursor cursor = new PduCursor();

  HostTerms(Translation translation, World lan) {
    toHost =
        new ToHost(translation, lan.entities(), lan.emitters().table(), Origin.host(1), () -> {});
    // The IDs are swapped, so mapping them again undoes it.
    back = Renamer.forHost(translation.ids(), List.of());
  }

  /** What the host should get of a datagram that the LAN's world has just taken. */
  byte[] expected(byte[] data, int at, int length, long nanos) {
    return withLanIds(toHost.written(), 0, toHost.translate(data, at, length, nanos));
  }

  /** A copy of the array up to the datagram's end, with the datagram in the same place. */
  byte[] withLanIds(byte[] data, int at, int length) {
    byte[] copy = Arrays.copyOf(data, at + length);
    for (cursor.reset(copy, at, length); cursor.next(); ) {
      if (cursor.defect() == null) {
        back.rename(copy, cursor.at(), cursor.length());
      }
    }
    return copy;
  }
}
