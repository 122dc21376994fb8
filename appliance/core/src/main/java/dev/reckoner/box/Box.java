package dev.reckoner.box;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.host.HostFeed;
import dev.reckoner.host.Schedule;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.metrics.Note;
import dev.reckoner.metrics.RateMeter;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.poses.View;
import dev.reckoner.publish.Publishing;
import dev.reckoner.translate.Translator;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import dev.reckoner.world.World;
import dev.reckoner.world.WorldListener;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.collections.Long2LongHashMap;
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

  private final FigureValues<CoreFigure> counters = new FigureValues<>(CoreFigure.values());
  private final RateMeter pduRate = new RateMeter();
  private final RateMeter byteRate = new RateMeter();
  private final Hosts hosts = new Hosts();
  private final Departures departures = new Departures();
  private final Acquaintances acquaintances = new Acquaintances();
  private final Map<String, Origin> disHostOrigins = new HashMap<>();
  private final DatagramBatch single = new DatagramBatch();
  private final World world;
  private final PoseStage stage;
  private final Intake intake;
  private final Recorder recorder;
  private final Complaints complaints;
  private final Uplink uplink;
  private final Publishing publishing;

  /** By origin, the address to which each DIS host last sent. */
  private final Long2LongHashMap hostDestinations = new Long2LongHashMap(Endpoint.UNKNOWN);

  private Tap tap = Tap.NONE;
  private BoxSettings settings;
  private Schedule frames;
  private int lastHostNumber;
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
    stage = new PoseStage(world);
    complaints = new Complaints(log);
    intake = new Intake(world, hosts, counters, complaints);
    intake.takeExercises(settings.world().exercises());
    publishing = new Publishing(world, counters, this::receiveFromHost, complaints::complain);
    publishing.takeExercises(settings.world().exercises());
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
    publishing.takeExercises(newSettings.world().exercises());
  }

  public FrameFeed addFrameHost(
      String name, FrameSettings frameSettings, FrameSink sink, long nowNanos) {
    return add(
        new FrameFeed(name, Origin.host(++lastHostNumber), stage, frameSettings, sink, nowNanos));
  }

  /** Gives a frame host in this process what a greeting asks for. */
  public void greet(FrameFeed feed, Greeting greeting, long nowNanos) {
    greet(feed, 0, feed.name(), greeting, nowNanos);
  }

  /**
   * The same for one at this address and port. If the box knows this host from before, the entities
   * that it sent then are its own again.
   */
  void greet(FrameFeed feed, int address, String port, Greeting greeting, long nowNanos) {
    feed.greet(greeting);
    Acquaintances.Visit last = acquaintances.arrive(feed, address, port, greeting);
    if (last == null) {
      return;
    }
    world.transfer(
        last.origin(),
        feed.origin(),
        entity -> feed.updated(entity, WorldListener.DESCRIPTION, nowNanos));
    if (last.feed() != null) {
      last.feed().abandon("it has connected again");
    }
  }

  /** Whether a new frame host with these settings would share the poses of one that is there. */
  public boolean hasViewFor(FrameSettings frameSettings) {
    View view = stage.shared(frameSettings.poses(), frameSettings);
    return view != null && view.keepsMotions();
  }

  /** A DIS host that is added again under its name still owns the entities that it sent before. */
  public DisFeed addDisHost(
      String name, DisHostSettings hostSettings, DatagramSink sink, long nowNanos) {
    Origin origin = disHostOrigins.computeIfAbsent(name, unused -> Origin.host(++lastHostNumber));
    return add(new DisFeed(name, origin, stage, hostSettings, settings.rateHz(), sink, nowNanos));
  }

  private <F extends HostFeed> F add(F feed) {
    hosts.add(feed);
    departures.remove(feed.name());
    feed.setPassThrough(passThrough);
    feed.countWakeupsFrom(counters.get(CoreFigure.DATAGRAMS_RECEIVED));
    counters.add(feed.countedIn(), 1);
    return feed;
  }

  /**
   * Says that the box hears broadcasts on this host's network, which another box may share; null if
   * it hears none.
   */
  public void setHostNetwork(HostFeed host, @Nullable HostNetwork network) {
    uplink.setNetwork(host, network);
  }

  public void setTap(Tap newTap) {
    tap = newTap;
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
    EntityTable table = world.entities();
    Stream<Entity> named =
        idOrMarking.isBlank()
            ? IntStream.range(0, table.slotLimit()).mapToObj(table.newView()::moveTo)
            : EntityName.of(idOrMarking).live(table, nowNanos);
    long heldBefore = counters.get(CoreFigure.ENTITIES_HELD);
    named.forEach(entity -> world.release(entity, nowNanos));
    if (idOrMarking.isBlank()) {
      world.releaseEmitters();
    }
    int released = (int) (heldBefore - counters.get(CoreFigure.ENTITIES_HELD));
    world.advance(nowNanos);
    return released;
  }

  /**
   * The entities that the host published are deactivated, and those that it sent itself stay until
   * they time out. The feed must not be used again.
   */
  public void removeHost(HostFeed feed) {
    if (hosts().contains(feed)) {
      hosts.remove(feed);
      publishing.leave(feed);
      uplink.setNetwork(feed, null);
      hostDestinations.remove(feed.origin().id());
      world.emitters().orphan(feed.origin().id());
      acquaintances.leave(feed.origin());
      counters.add(feed.countedIn(), -1);
      feed.close();
    }
  }

  /** Notes that the host of this name has been removed in good order, and so is not lost. */
  public void noteDeparture(String host, long nowNanos) {
    departures.add(host, nowNanos);
  }

  /** Lets go of the memory that departed hosts have left for the next ones. */
  public void dropSpares() {
    stage.dropSpares();
  }

  public List<HostFeed> hosts() {
    return List.of(hosts.all());
  }

  /** While on, DIS hosts get every datagram as it came, with no filter and no cap. */
  public void setPassThrough(boolean on) {
    passThrough = on;
    for (HostFeed feed : hosts.all()) {
      feed.setPassThrough(on);
    }
  }

  public boolean isPassThrough() {
    return passThrough;
  }

  /**
   * Takes datagrams that were read together. Call {@link #advance} afterward, so that events go at
   * once.
   */
  public void receiveFromLan(DatagramBatch batch, long nowNanos) {
    receive(batch, Origin.LAN, nowNanos);
  }

  /** The same for a batch of one. */
  public void receiveFromLan(byte[] data, int at, int length, long source, long nowNanos) {
    receiveFromLan(single.setOne(data, at, length, source, Endpoint.UNKNOWN), nowNanos);
  }

  /**
   * Takes a host's own datagram, for the LAN and for the other hosts. Any translation comes first,
   * so the world, the recorder and the test for echoes all see what the LAN does.
   */
  public void receiveFromHost(
      HostFeed host, byte[] data, int at, int length, long source, long nowNanos) {
    Translator translator = host.fromHost();
    if (translator == null) {
      uplink.fromHost(host, data, at, length, source, nowNanos);
    } else {
      int bytes = translator.translate(data, at, length, nowNanos);
      uplink.fromHost(host, translator.written(), 0, bytes, source, nowNanos);
    }
  }

  /** The same for one datagram of a batch, which knows where it was sent. */
  public void receiveFromHost(HostFeed host, DatagramBatch batch, int i, long nowNanos) {
    if (batch.destination(i) != Endpoint.UNKNOWN) {
      hostDestinations.put(host.origin().id(), batch.destination(i));
    }
    receiveFromHost(
        host, batch.data(), batch.offset(i), batch.length(i), batch.source(i), nowNanos);
  }

  private boolean takeFromHost(
      HostFeed host, byte[] data, int at, int length, long source, long nowNanos) {
    long destination = hostDestinations.get(host.origin().id());
    return receive(single.setOne(data, at, length, source, destination), host.origin(), nowNanos)
        > 0;
  }

  /** The one way in, for every datagram from anywhere. Returns how many PDUs were good. */
  private int receive(DatagramBatch batch, Origin origin, long nowNanos) {
    world.keepUp(nowNanos);
    intake.begin(batch, origin, nowNanos);
    int pdus = 0;
    int malformed = 0;
    int rejectedBits = 0;
    boolean watched = passThrough || (origin.isLan() && uplink.listensToLan());
    for (int i = 0; i < batch.size(); i++) {
      Intake.Tally tally = intake.receive(batch, i);
      pdus += tally.pdus;
      malformed += tally.malformed;
      rejectedBits |= (tally.malformed > 0 ? 1 : 0) << i;
      if (watched) {
        showWhole(batch, i, origin, tally.echoed > 0, nowNanos);
      }
    }
    recorder.record(batch, rejectedBits, nowNanos);
    tap.heard(batch, origin, nowNanos);
    if (origin.isLan()) {
      counters.add(CoreFigure.DATAGRAMS_RECEIVED, batch.size());
      counters.add(CoreFigure.BYTES_RECEIVED, batch.offset(batch.size()));
      pduRate.add(nowNanos, pdus);
      byteRate.add(nowNanos, batch.offset(batch.size()));
    }
    counters.add(origin.isLan() ? CoreFigure.PDUS_RECEIVED : CoreFigure.PDUS_FROM_HOSTS, pdus);
    return pdus - malformed;
  }

  /** The uplink and hosts in pass-through deal in whole datagrams, not PDUs. */
  private void showWhole(DatagramBatch batch, int i, Origin origin, boolean isEcho, long nowNanos) {
    if (origin.isLan()) {
      uplink.fromLan(
          batch.data(), batch.offset(i), batch.length(i), batch.source(i), isEcho, nowNanos);
    }
    if (passThrough && !isEcho) {
      hosts.forward(batch.data(), batch.offset(i), batch.length(i), origin, nowNanos);
    }
  }

  /**
   * Does all that is due, and returns the time at which more will be. Data flows one way: the world
   * is brought up to date, each feed plans, the poses that they ordered are made, and each feed
   * sends.
   */
  public long advance(long nowNanos) {
    long ownDueNanos = Math.min(publishing.advance(nowNanos), uplink.advance(nowNanos));
    long ticks = frames.take(nowNanos);
    if (ticks > 0) {
      counters.increment(CoreFigure.FRAMES);
      counters.add(
          CoreFigure.FRAMES_LATE,
          ticks - 1 + (nowNanos - frames.lastDueNanos() > LATE_NANOS ? 1 : 0));
    }
    boolean framesAreDue = ticks > 0;
    for (HostFeed feed : hosts.all()) {
      framesAreDue |= feed.hasFrameDue(nowNanos);
    }
    if (framesAreDue) {
      world.advance(nowNanos);
      for (HostFeed feed : hosts.all()) {
        feed.planFrame(nowNanos);
      }
      stage.deliver();
    }
    long dueNanos = Math.min(frames.dueNanos(), ownDueNanos);
    for (HostFeed feed : hosts.all()) {
      dueNanos = Math.min(dueNanos, feed.send(nowNanos));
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

  public Publishing publishing() {
    return publishing;
  }

  public Recorder recorder() {
    return recorder;
  }

  public Complaints complaints() {
    return complaints;
  }

  /** The totals. Gauges are brought up to date by {@link #status}. */
  public FigureValues<CoreFigure> counters() {
    return counters;
  }

  /** Every figure of the box, its hosts and its worst senders, as one flat map. */
  public Map<String, Object> status(long nowNanos) {

    counters.set(CoreFigure.ENTITIES, world.entities().size());
    counters.set(CoreFigure.ENTITIES_MAX, world.entities().capacity());
    counters.set(CoreFigure.SENDERS, world.senders().size());

    counters.set(CoreFigure.PASS_THROUGH, passThrough ? 1 : 0);
    counters.set(CoreFigure.PDUS_PER_SECOND, pduRate.perSecond(nowNanos));
    counters.set(CoreFigure.PDUS_PER_SECOND_PEAK, pduRate.peakPerSecond(nowNanos));
    counters.set(CoreFigure.BYTES_PER_SECOND, byteRate.perSecond(nowNanos));
    counters.set(CoreFigure.BYTES_PER_SECOND_PEAK, byteRate.peakPerSecond(nowNanos));
    Map<String, Object> status = new LinkedHashMap<>();
    // This also counts the failures that the network has reported since the last time.
    String lanSendProblem = uplink.sendProblem(nowNanos);
    counters.copyTo(status, "");
    status.put(Note.ID_CONFLICT.key(), world.scorekeeper().conflict(nowNanos));
    status.put(Note.OTHER_BOX.key(), uplink.otherBox(nowNanos));
    status.put(Note.LAN_SEND_PROBLEM.key(), lanSendProblem);
    status.put(Note.HOSTS_DEPARTED.key(), departures.names(nowNanos));
    for (HostFeed feed : hosts.all()) {
      FigureValues<HostFigure> host = feed.counters(nowNanos);
      host.set(
          HostFigure.WAKEUPS_SAVED, feed.wakeupsSaved(counters.get(CoreFigure.DATAGRAMS_RECEIVED)));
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
