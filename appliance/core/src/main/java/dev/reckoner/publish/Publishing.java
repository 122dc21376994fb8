package dev.reckoner.publish;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.PublishFormat;
import dev.reckoner.frame.Shot;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.world.World;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks what the frame hosts of one box publish, admits their entities, and keeps them going. */
public final class Publishing {
  public static final int MAX_ENTITIES_PER_HOST = 10_000;
  public static final int MAX_ENTITIES = 20_000;

  /** Each host may have this many, its ownship among them, whatever the others have taken. */
  private static final int ASSURED_ENTITIES = 100;

  /** Takes a datagram as if the host had sent it. */
  public interface Outlet {
    void send(HostFeed host, byte[] data, int at, int length, long source, long nowNanos);
  }

  private final World world;
  private final FigureValues<CoreFigure> counters;
  private final Outlet outlet;
  private final ObjLongConsumer<String> complaints;
  private final Workspace work = new Workspace();
  private final MotionReader axes = new MotionReader();
  private final ShotWriter shots;

  /** One for each connection that has published, until its last entity is deactivated. */
  private final List<PublishingHost> hosts = new ArrayList<>();

  private Set<Integer> boxExercises = Set.of();
  private Supplier<@Nullable String> memoryRefusal = () -> null;
  private boolean stopped;

  /** {@code complaints} takes a line for the log, and the time. */
  public Publishing(
      World world,
      FigureValues<CoreFigure> counters,
      Outlet outlet,
      ObjLongConsumer<String> complaints) {
    this.world = world;
    this.counters = counters;
    this.outlet = outlet;
    this.complaints = complaints;
    shots = new ShotWriter(world.entities(), axes);
  }

  /** The exercises that the box is limited to; empty for all. */
  public void takeExercises(Set<Integer> exercises) {
    boxExercises = exercises;
  }

  /** Sets what says why there is no memory for one more entity; it gives null if there is. */
  public void askForMemory(Supplier<@Nullable String> refusal) {
    memoryRefusal = refusal;
  }

  /**
   * Takes one whole little-endian message of a type in {@link PublishFormat}, and returns what is
   * wrong with it, or null. Call {@link #advance} once all that has come is read.
   */
  public @Nullable String accept(FrameFeed feed, long source, ByteBuffer in, long nowNanos) {
    if (stopped) {
      return null;
    }
    PublishingHost host = hostOf(feed);
    if (host == null) {
      host =
          new PublishingHost(
              feed, usualExercise(feed.settings()), source, world, outlet, work, counters);
      hosts.add(host);
    }
    FrameSettings port = feed.settings();
    try {
      switch (in.getInt(FrameFormat.MESSAGE_TYPE)) {
        case PublishFormat.TYPE_DESCRIPTION ->
            describe(host, sized(in, PublishFormat.DESCRIPTION_BYTES, "a description"), nowNanos);
        case PublishFormat.TYPE_POSE -> pose(host, in, port, nowNanos);
        case PublishFormat.TYPE_END ->
            host.end(key(sized(in, PublishFormat.END_BYTES, "an end"), host), nowNanos);
        default -> shoot(host, sized(in, PublishFormat.SHOT_BYTES, "a shot"), port, nowNanos);
      }
      return null;
    } catch (BadMessageException e) {
      return e.getMessage();
    }
  }

  private static ByteBuffer sized(ByteBuffer in, int bytes, String what) {
    if (in.limit() != bytes) {
      throw new BadMessageException(what + " of " + in.limit() + " bytes, not " + bytes);
    }
    return in;
  }

  private static long key(ByteBuffer in, PublishingHost host) {
    long key =
        FrameFormat.key(
            in, PublishFormat.ID, exercise(in.get(PublishFormat.EXERCISE) & 0xFF, host));
    if (!isFrom1To(PublishFormat.MAX_SITE_OR_APPLICATION, EntityKey.site(key))
        || !isFrom1To(PublishFormat.MAX_SITE_OR_APPLICATION, EntityKey.application(key))
        || !isFrom1To(PublishFormat.MAX_ENTITY_NUMBER, EntityKey.number(key))) {
      throw new BadMessageException(
          "the ID " + EntityKey.format(key) + ", which no entity may have");
    }
    return key;
  }

  private static boolean isFrom1To(int most, int number) {
    return number >= 1 && number <= most;
  }

  private static int exercise(int given, PublishingHost host) {
    return given == 0 ? host.usualExercise : given;
  }

  private int usualExercise(FrameSettings port) {
    Set<Integer> limit =
        port.interest().exercises().isEmpty() ? boxExercises : port.interest().exercises();
    return limit.isEmpty() ? 1 : Collections.min(limit);
  }

  private void describe(PublishingHost host, ByteBuffer in, long nowNanos) {
    PublishedDescription description = PublishedDescription.read(in, key(in, host));
    host.disVersion = description.disVersion();
    PublishedEntity entity = host.find(description.key());
    if (entity != null) {
      host.describe(entity, description, nowNanos);
      return;
    }
    String refusal = refusal(host);
    if (refusal == null) {
      host.add(description);
      return;
    }
    host.wasRefused = true;
    counters.increment(CoreFigure.PUBLISHED_REFUSED);
    complaints.accept(
        "refused to publish %s for frame host %s: %s"
            .formatted(EntityKey.format(description.key()), host.feed.name(), refusal),
        nowNanos);
  }

  private @Nullable String refusal(PublishingHost host) {
    if (host.size() >= MAX_ENTITIES_PER_HOST) {
      return "a host may have " + MAX_ENTITIES_PER_HOST + " entities; end those that are gone";
    }
    if (host.size() < ASSURED_ENTITIES) {
      return null;
    }
    return counters.get(CoreFigure.ENTITIES_PUBLISHED) >= MAX_ENTITIES
        ? "the hosts together may have " + MAX_ENTITIES + " entities"
        : memoryRefusal.get();
  }

  private void pose(PublishingHost host, ByteBuffer in, FrameSettings port, long nowNanos) {
    PublishedParts.check(in);
    long key = key(in, host);
    int given = axes.readPose(in, port, work.state);
    PublishedEntity entity = host.find(key);
    if (entity != null) {
      host.takePose(entity, in, given, nowNanos);
    } else if (!host.wasRefused) {
      throw new BadMessageException(
          "a pose of " + EntityKey.format(key) + " without a description");
    }
  }

  private void shoot(PublishingHost host, ByteBuffer in, FrameSettings port, long nowNanos) {
    int type = in.get(PublishFormat.SHOT_RECORD);
    if (type != Pdu.FIRE && type != Pdu.DETONATION) {
      throw new BadMessageException("a shot that is neither a Fire nor a Detonation");
    }
    Shot shot = Shot.read(in, PublishFormat.SHOT_RECORD);
    long key = EntityKey.inExercise(exercise(EntityKey.exercise(shot.firer()), host), shot.firer());
    PublishedEntity firer = host.find(key);
    int disVersion = firer == null ? host.disVersion : firer.description().disVersion();
    // The states that came first go first, and one of them may be the target's.
    host.judgeQueue(nowNanos);
    host.send(shots.write(shot, key, disVersion, port, nowNanos), nowNanos);
  }

  private @Nullable PublishingHost hostOf(HostFeed feed) {
    for (int i = 0; i < hosts.size(); i++) {
      if (hosts.get(i).feed == feed) {
        return hosts.get(i);
      }
    }
    return null;
  }

  /** The host's entities are deactivated from the next {@link #advance} on. */
  public void leave(HostFeed feed) {
    PublishingHost host = hostOf(feed);
    if (host != null) {
      host.leave();
    }
  }

  /** Deactivates every entity now, and takes no more. */
  public void stop(long nowNanos) {
    stopped = true;
    hosts.forEach(host -> host.endAll(nowNanos));
  }

  /** Sends all that is due, and returns when more will be. */
  public long advance(long nowNanos) {
    long dueNanos = Nanos.NEVER;
    for (int i = hosts.size() - 1; i >= 0; i--) {
      long hostDueNanos = hosts.get(i).advance(nowNanos);
      if (hosts.get(i).isFinished()) {
        hosts.remove(i);
      } else {
        dueNanos = Math.min(dueNanos, hostDueNanos);
      }
    }
    return dueNanos;
  }
}
