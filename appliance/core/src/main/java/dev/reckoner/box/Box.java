package dev.reckoner.box;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.host.HostFeed;
import dev.reckoner.host.Schedule;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.Counter;
import dev.reckoner.metrics.Counters;
import dev.reckoner.metrics.HostCounter;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.metrics.Note;
import dev.reckoner.metrics.RateMeter;
import dev.reckoner.world.Entity;
import dev.reckoner.world.World;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole box without its sockets: datagrams in, frames and throttled DIS out. One thread makes
 * every call, and gives the time, which starts at 0 and never goes back. So a live run, a capture
 * and a simulation all run this same code.
 */
public final class Box {
  /** A frame that starts later than this is counted as late. */
  public static final long LATE_NANOS = 2 * Nanos.MILLISECOND;

  private static final int SCORECARD_ROWS = 10;

  private final Counters<Counter> counters = new Counters<>(Counter.values());
  private final RateMeter pduRate = new RateMeter();
  private final RateMeter byteRate = new RateMeter();
  private final Hosts hosts = new Hosts();
  private final Map<Integer, Long> datagramsBeforeHost = new HashMap<>();
  private final @Nullable Entity[] likely = new Entity[DatagramBatch.MAX_DATAGRAMS];
  private final World world;
  private final Intake intake;
  private final Recorder recorder;
  private final Complaints complaints;
  private final Uplink uplink;
  private BoxSettings settings;
  private Schedule frames;
  private int lastHostNumber = Entity.LAN;
  private boolean passThrough;

  /** A box whose hosts' PDUs go nowhere, and which logs nothing. */
  public Box(BoxSettings settings) {
    this(settings, (data, at, length, nowNanos) -> false, line -> {});
  }

  /**
   * Makes a box with no hosts.
   *
   * @param lan takes the hosts' own datagrams
   * @param log takes about a line a second at most, and must not block
   */
  public Box(BoxSettings settings, DatagramSink lan, Consumer<String> log) {
    this.settings = settings;
    uplink = new Uplink(lan, counters, this::takeFromHost);
    world = new World(settings.world(), counters, hosts);
    complaints = new Complaints(log);
    intake = new Intake(world, hosts, counters, complaints);
    intake.takeExercises(settings.world().exercises());
    recorder = new Recorder(settings.recorderBytes());
    frames = new Schedule(settings.rateHz(), 0);
  }

  /**
   * Takes new rules and a new rate, keeping the entities. The table and recorder keep their size.
   */
  public void reconfigure(BoxSettings newSettings, long nowNanos) {
    if (newSettings.rateHz() != settings.rateHz()) {
      frames = new Schedule(newSettings.rateHz(), nowNanos);
    }
    settings = newSettings;
    world.reconfigure(newSettings.world());
    intake.takeExercises(newSettings.world().exercises());
  }

  public FrameFeed addFrameHost(
      String name, FrameSettings frameSettings, FrameSink sink, long nowNanos) {
    return add(new FrameFeed(name, ++lastHostNumber, world, frameSettings, sink, nowNanos));
  }

  public DisFeed addDisHost(
      String name, DisHostSettings hostSettings, DatagramSink sink, long nowNanos) {
    DisFeed feed =
        new DisFeed(
            name,
            ++lastHostNumber,
            world.entities(),
            hostSettings,
            settings.rateHz(),
            sink,
            nowNanos);
    feed.setPassThrough(passThrough);
    return add(feed);
  }

  private <F extends HostFeed> F add(F feed) {
    hosts.add(feed);
    datagramsBeforeHost.put(feed.number(), counters.get(Counter.DATAGRAMS_RECEIVED));
    return feed;
  }

  /** Says that the box hears broadcasts on this host's network, which another box may share. */
  public void setHostNetwork(HostFeed host, HostNetwork network) {
    uplink.setNetwork(host, network);
  }

  /** The address from which the box's datagrams reach the LAN. */
  public void setLanAddress(int address) {
    uplink.setLanAddress(address);
  }

  /**
   * Ends holds from Stop/Freeze, and returns how many.
   *
   * @param idOrMarking blank for every held entity
   */
  public int release(String idOrMarking, long nowNanos) {
    EntityName name = EntityName.of(idOrMarking);
    return world.release(
        entity -> idOrMarking.isBlank() || name.matches(entity, nowNanos), nowNanos);
  }

  /** The host's own entities stay until they time out. */
  public void removeHost(HostFeed feed) {
    hosts.remove(feed);
    datagramsBeforeHost.remove(feed.number());
  }

  public List<HostFeed> hosts() {
    return List.of(hosts.all());
  }

  /** While on, DIS hosts get every datagram as it came, with no filter and no cap. */
  public void setPassThrough(boolean on) {
    passThrough = on;
    for (HostFeed feed : hosts.all()) {
      if (feed instanceof DisFeed disFeed) {
        disFeed.setPassThrough(on);
      }
    }
  }

  public boolean isPassThrough() {
    return passThrough;
  }

  /** Takes a datagram. Call {@link #advance} afterward, so that events go at once. */
  public void receiveFromLan(byte[] data, int at, int length, long source, long nowNanos) {
    world.keepUp(nowNanos);
    receive(data, at, length, source, Entity.LAN, null, nowNanos);
    countFromLan(1, intake.pdus, length, nowNanos);
  }

  /** The same for datagrams that were read together, which costs less than taking each alone. */
  public void receiveFromLan(DatagramBatch batch, long nowNanos) {
    world.keepUp(nowNanos);
    world.entities().prefetch(batch, likely);
    int pdus = 0;
    for (int i = 0; i < batch.size(); i++) {
      receive(
          batch.data(),
          batch.offset(i),
          batch.length(i),
          batch.source(i),
          Entity.LAN,
          likely[i],
          nowNanos);
      pdus += intake.pdus;
    }
    countFromLan(batch.size(), pdus, batch.offset(batch.size()), nowNanos);
  }

  private void countFromLan(int datagrams, int pdus, int bytes, long nowNanos) {
    counters.add(Counter.DATAGRAMS_RECEIVED, datagrams);
    counters.add(Counter.BYTES_RECEIVED, bytes);
    counters.add(Counter.PDUS_RECEIVED, pdus);
    pduRate.add(nowNanos, pdus);
    byteRate.add(nowNanos, bytes);
  }

  /** Takes a host's own datagram, for the LAN and for the other hosts. */
  public void receiveFromHost(
      HostFeed host, byte[] data, int at, int length, long source, long nowNanos) {
    uplink.fromHost(host, data, at, length, source, nowNanos);
  }

  private boolean takeFromHost(
      HostFeed host, byte[] data, int at, int length, long source, long nowNanos) {
    world.keepUp(nowNanos);
    receive(data, at, length, source, host.number(), null, nowNanos);
    counters.add(Counter.PDUS_FROM_HOSTS, intake.pdus);
    return intake.malformed < intake.pdus;
  }

  private void receive(
      byte[] data,
      int at,
      int length,
      long source,
      int origin,
      @Nullable Entity entity,
      long nowNanos) {
    intake.receive(data, at, length, source, origin, entity, nowNanos);
    recorder.record(data, at, length, source, intake.malformed > 0, nowNanos);
    if (origin == Entity.LAN) {
      uplink.fromLan(data, at, length, source, intake.echoed > 0, nowNanos);
    }
    if (passThrough && intake.echoed == 0) {
      hosts.forwardToDisHosts(data, at, length, origin, nowNanos);
    }
  }

  /** Does all that is due, and returns the time at which more will be. */
  public long advance(long nowNanos) {
    long ticks = frames.take(nowNanos);
    if (ticks > 0) {
      counters.increment(Counter.FRAMES);
      counters.add(
          Counter.FRAMES_LATE, ticks - 1 + (nowNanos - frames.lastDueNanos() > LATE_NANOS ? 1 : 0));
      world.advance(nowNanos);
    }
    long dueNanos = Math.min(frames.dueNanos(), uplink.advance(nowNanos));
    for (HostFeed feed : hosts.all()) {
      dueNanos = Math.min(dueNanos, feed.advance(nowNanos));
    }
    return dueNanos;
  }

  /** When the next frame of the box's own rate is due. */
  public long nextFrameNanos() {
    return frames.dueNanos();
  }

  public World world() {
    return world;
  }

  public Recorder recorder() {
    return recorder;
  }

  public Complaints complaints() {
    return complaints;
  }

  /** The totals. Gauges are brought up to date by {@link #status}. */
  public Counters<Counter> counters() {
    return counters;
  }

  /** Every figure of the box, its hosts and its worst senders, as one flat map. */
  public Map<String, Object> status(long nowNanos) {
    long disHosts = Stream.of(hosts.all()).filter(DisFeed.class::isInstance).count();
    counters.set(Counter.ENTITIES, world.entities().size());
    counters.set(Counter.ENTITIES_MAX, world.entities().capacity());
    counters.set(Counter.SENDERS, world.senders().size());
    counters.set(Counter.DIS_HOSTS, disHosts);
    counters.set(Counter.FRAME_HOSTS, hosts.all().length - disHosts);
    counters.set(Counter.PASS_THROUGH, passThrough ? 1 : 0);
    counters.set(Counter.PDUS_PER_SECOND, pduRate.perSecond(nowNanos));
    counters.set(Counter.PDUS_PER_SECOND_PEAK, pduRate.peakPerSecond(nowNanos));
    counters.set(Counter.BYTES_PER_SECOND, byteRate.perSecond(nowNanos));
    counters.set(Counter.BYTES_PER_SECOND_PEAK, byteRate.peakPerSecond(nowNanos));
    Map<String, Object> status = new LinkedHashMap<>();
    // This also counts the failures that the network has reported since the last time.
    String lanSendProblem = uplink.sendProblem(nowNanos);
    counters.copyTo(status, "");
    status.put(Note.ID_CONFLICT.key(), world.scorekeeper().conflict(nowNanos));
    status.put(Note.OTHER_BOX.key(), uplink.otherBox(nowNanos));
    status.put(Note.LAN_SEND_PROBLEM.key(), lanSendProblem);
    for (HostFeed feed : hosts.all()) {
      Counters<HostCounter> host = feed.counters(nowNanos);
      long datagrams =
          counters.get(Counter.DATAGRAMS_RECEIVED)
              - datagramsBeforeHost.getOrDefault(feed.number(), 0L);
      host.set(HostCounter.WAKEUPS_SAVED, datagrams - host.get(HostCounter.PACKETS));
      String prefix = "host." + feed.name() + ".";
      host.copyTo(status, prefix);
      for (HostNote note : HostNote.values()) {
        status.put(prefix + note.key(), feed.note(note, nowNanos));
      }
    }
    List<Map<String, Object>> scorecard =
        scorecard(settings.world().scorecard() ? SCORECARD_ROWS : 0);
    for (int rank = 1; rank <= scorecard.size(); rank++) {
      String prefix = "sender." + rank + ".";
      scorecard.get(rank - 1).forEach((key, value) -> status.put(prefix + key, value));
    }
    return status;
  }

  /** The worst senders first, each with every {@link SenderFigure}. */
  public List<Map<String, Object>> scorecard(int rows) {
    return world.senders().worst(rows).stream()
        .map(sender -> sender.figures(world.utcOffsetNanos()))
        .toList();
  }
}
