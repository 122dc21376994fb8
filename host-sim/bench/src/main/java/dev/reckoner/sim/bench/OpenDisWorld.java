package dev.reckoner.sim.bench;

import dev.reckoner.dis.EntityKey;
import edu.nps.moves.deadreckoning.DeadReckoner;
import edu.nps.moves.dis.EntityStatePdu;
import edu.nps.moves.disutil.PduFactory;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * The peer, used as cheaply as its API allows: one factory, a primitive map, and each entity
 * stepped in place from frame to frame with no copy. It checks nothing and times nothing out.
 */
final class OpenDisWorld {
  private static final class Tracked {
    volatile EntityStatePdu state;

    Tracked(EntityStatePdu state) {
      this.state = state;
    }
  }

  private final PduFactory factory = new PduFactory();
  private final Long2ObjectHashMap<Tracked> byId = new Long2ObjectHashMap<>();
  private final Tracked[] entities;

  /** One thread may accept while another reckons. */
  private final AtomicInteger size = new AtomicInteger();

  OpenDisWorld(int capacity) {
    entities = new Tracked[capacity];
  }

  void accept(ByteBuffer datagram) {
    if (factory.createPdu(datagram) instanceof EntityStatePdu state) {
      var id = state.getEntityID();
      long key =
          EntityKey.of(state.getExerciseID(), id.getSite(), id.getApplication(), id.getEntity());
      Tracked tracked = byId.get(key);
      if (tracked != null) {
        tracked.state = state;
      } else if (size.get() < entities.length) {
        entities[size.get()] = new Tracked(state);
        byId.put(key, entities[size.getAndIncrement()]);
      }
    }
  }

  void reckon(double stepS) {
    for (int i = 0, count = size.get(); i < count; i++) {
      DeadReckoner.perform_DR(entities[i].state, stepS);
    }
  }
}
