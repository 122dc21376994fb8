package dev.reckoner.sim.hostmodel;

import dev.reckoner.config.Config;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.math.Vector;
import dev.reckoner.world.WorldSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model of each host in a box's configuration, and of one that sits on the LAN with no box.
 *
 * <p>A sender's report is the only truth that a capture holds. So error is measured as each report
 * is made, before any host has it: the moment at which a host is most wrong.
 */
public final class Audience {
  /** No host of a box may have this name. */
  private static final String DIRECT = "lan";

  private static final int UPDATE_SHIFT =
      EntityStateUpdatePdu.APPEARANCE - EntityStatePdu.APPEARANCE;

  private final UnmodifiedHost direct;
  private final List<UnmodifiedHost> disHosts;
  private final List<FrameReadingHost> frameHosts;
  private final List<ModelHost> all = new ArrayList<>();
  private final List<ModelHost> untranslated;
  private final Map<ModelHost, Integer> caps = new HashMap<>();
  private final PduCursor cursor = new PduCursor();
  private final Vector position = new Vector();

  public Audience(Config config) {
    WorldSettings rules = config.box().world();
    direct = new UnmodifiedHost(DIRECT, InterestSettings.EVERYTHING, rules);
    disHosts =
        config.disHosts().stream()
            .map(host -> new UnmodifiedHost(host.name(), host.settings().interest(), rules))
            .toList();
    frameHosts =
        config.framePorts().stream()
            .map(port -> new FrameReadingHost(port.name(), port.settings()))
            .toList();
    for (int i = 0; i < disHosts.size(); i++) {
      DisHostSettings settings = config.disHosts().get(i).settings();
      disHosts.get(i).translate(settings.translation(), direct);
      if (settings.isCapped()) {
        caps.put(disHosts.get(i), settings.maxPacketsPerSecond());
      }
    }
    all.add(direct);
    all.addAll(disHosts);
    all.addAll(frameHosts);
    untranslated =
        all.stream()
            .filter(host -> !(host instanceof UnmodifiedHost dis && dis.terms() != null))
            .toList();
  }

  /** The host with no box. */
  public UnmodifiedHost direct() {
    return direct;
  }

  /** In the order of {@link Config#disHosts}. */
  public List<UnmodifiedHost> disHosts() {
    return disHosts;
  }

  /** In the order of {@link Config#framePorts}. */
  public List<FrameReadingHost> frameHosts() {
    return frameHosts;
  }

  /** The host's {@code max_packets_per_second}, if it has one. */
  @Nullable Integer capOf(ModelHost host) {
    return caps.get(host);
  }

  public List<ModelHost> behindTheBox() {
    return List.copyOf(all.subList(1, all.size()));
  }

  /** Brings into the cache what these datagrams will soon be measured against. */
  public void fetchAhead(DatagramBatch batch) {
    all.forEach(host -> host.fetchAhead(batch));
  }

  /** Measures every host against the states in a datagram that is leaving its sender. */
  public void measureAgainst(DatagramStream datagram, long nanos) {
    advance(nanos);
    byte[] data = datagram.data();
    for (cursor.reset(data, datagram.offset(), datagram.length()); cursor.next(); ) {
      int at = cursor.at();
      if (cursor.defect() == null && readPosition(data, at)) {
        long key = EntityStatePdu.key(data, at);
        // A first report has nothing to be measured against, and a coarse clock in a capture can
        // give one the time of the last, which no host has had a chance to act on.
        if (direct.lastHeardBefore(key, nanos)) {
          for (ModelHost host : all) {
            host.accuracy().add(nanos, host.errorM(key, nanos, position));
          }
        }
      }
    }
  }

  /** False unless the PDU says where a live entity is. */
  private boolean readPosition(byte[] data, int at) {
    if (!Pdu.isEntityState(Pdu.type(data, at))) {
      return false;
    }
    int fields = at + (Pdu.type(data, at) == Pdu.ENTITY_STATE ? 0 : UPDATE_SHIFT);
    int location = fields + EntityStatePdu.LOCATION;
    position.set(
        Bytes.f64(data, location), Bytes.f64(data, location + 8), Bytes.f64(data, location + 16));
    return (EntityStatePdu.appearance(data, fields) & EntityStatePdu.DEACTIVATED) == 0
        && position.length() <= MotionBounds.POSITION_M;
  }

  /** Takes a datagram that is about to reach the box. */
  public void hearOnLan(DatagramStream datagram, long nanos) {
    byte[] data = datagram.data();
    offer(untranslated, data, datagram.offset(), datagram.length(), nanos);
    direct.receive(data, datagram.offset(), datagram.length(), nanos, nanos);
    for (UnmodifiedHost host : disHosts) {
      HostTerms terms = host.terms();
      if (terms != null) {
        byte[] expected = terms.expected(data, datagram.offset(), datagram.length(), nanos);
        offer(List.of(host), expected, 0, expected.length, nanos);
      }
    }
  }

  private void offer(List<ModelHost> hosts, byte[] data, int offset, int bytes, long nanos) {
    for (cursor.reset(data, offset, bytes); cursor.next(); ) {
      int at = cursor.at();
      if (cursor.defect() == null && direct.takesExercise(data, at)) {
        int length = cursor.length();
        boolean ofLiveEntity =
            length >= Pdu.HEADER_BYTES + Pdu.ID_BYTES && direct.holds(EntityStatePdu.key(data, at));
        for (ModelHost host : hosts) {
          host.offer(data, at, length, ofLiveEntity, nanos);
        }
      }
    }
  }

  /** Lets the hosts' own timeouts run. */
  public void advance(long nanos) {
    for (ModelHost host : all) {
      host.advance(nanos);
    }
  }

  /** Says that the LAN has fallen silent, so that what follows does not dilute the means. */
  public void endOfTraffic() {
    all.forEach(host -> host.load().endTotals());
  }
}
