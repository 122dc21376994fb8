package dev.reckoner.poses;

import dev.reckoner.collections.Ranking;
import dev.reckoner.collections.SlotBytes;
import dev.reckoner.emitters.Emitters;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.World;
import java.util.ArrayDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the world is reckoned for every host: poses for frames, and positions for ranges. */
public final class PoseStage {
  /** Views that nobody uses are kept for the next hosts, so that reconnecting makes no garbage. */
  private static final int MAX_IDLE_VIEWS = 16;

  private final World world;
  private final SlotBytes slotBytes;
  private final Ranking ranking = new Ranking();
  private final Entity entity;
  private final ArrayDeque<View> idle = new ArrayDeque<>();

  /** Replaced whole on each change, since a host may leave during a delivery. */
  private View[] views = new View[0];

  private Poses positions = new Poses(0);
  private boolean positionsAreFresh;

  public PoseStage(World world) {
    this.world = world;
    slotBytes = new SlotBytes(table().capacity());
    entity = table().newView();
  }

  public EntityTable table() {
    return world.entities();
  }

  public Emitters emitters() {
    return world.emitters();
  }

  /** As {@link World#utcOffsetNanos}. */
  public long utcOffsetNanos() {
    return world.utcOffsetNanos();
  }

  public SlotBytes slotBytes() {
    return slotBytes;
  }

  /** Working space, for one host at a time. */
  public Ranking ranking() {
    return ranking;
  }

  /** The ECEF position of every live entity, by slot. All the hosts of one frame share them. */
  public Poses positions(long nowNanos) {
    if (!positionsAreFresh) {
      EntityTable table = table();
      if (positions.x.length < table.slotLimit()) {
        positions = Poses.withoutAttitudes(Math.min(table.capacity(), 2 * table.slotLimit()));
      }
      for (int slot = 0; slot < table.slotLimit(); slot++) {
        if (table.isLive(slot)) {
          entity.moveTo(slot).position(nowNanos, positions, slot);
        }
      }
      positionsAreFresh = true;
    }
    return positions;
  }

  /**
   * Gives a host a view.
   *
   * @param likeness equal for hosts that want much the same entities at the same times
   */
  public View join(PoseTaker taker, PoseSettings settings, Object likeness) {
    View view = shared(settings, likeness);
    if (view == null) {
      view =
          idle.stream()
              .filter(spare -> spare.settings.equals(settings))
              .findFirst()
              .orElseGet(() -> new View(table(), settings, likeness));
      idle.remove(view);
      view.likeness = likeness;
      views = Stream.concat(Stream.of(views), Stream.of(view)).toArray(View[]::new);
    }
    view.takers.add(taker);
    return view;
  }

  /** The view that a host with these settings would share, or null. */
  public @Nullable View shared(PoseSettings settings, Object likeness) {
    return Stream.of(views)
        .filter(view -> view.settings.equals(settings) && view.likeness.equals(likeness))
        .findFirst()
        .orElse(null);
  }

  /** The host must have released every entity that it held. */
  public void leave(PoseTaker taker, View view) {
    view.takers.remove(taker);
    if (view.takers.stream().findAny().isEmpty()) {
      views = Stream.of(views).filter(other -> !other.equals(view)).toArray(View[]::new);
      idle.addFirst(view);
      if (idle.size() > MAX_IDLE_VIEWS) {
        idle.removeLast();
      }
    }
  }

  /** Makes every pose that has been ordered, and ends the frame. */
  public void deliver() {
    for (View view : views) {
      view.deliver();
    }
    positionsAreFresh = false;
  }

  public void dropSpares() {
    idle.clear();
    slotBytes.dropSpares();
  }
}
