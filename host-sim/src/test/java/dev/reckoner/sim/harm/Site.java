package dev.reckoner.sim.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Config;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.sim.harm.Referee.Sighting;
import dev.reckoner.sim.oracle.Flight;
import dev.reckoner.sim.oracle.IdSwap;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;

/** The cables: a LAN, one or two boxes, and a frame host and a DIS host, each with its referee. */
final class Site {
  static final int LAN = 0xC633_6400;
  static final int HOST_NETWORK = 0xCB00_7100;
  static final int DIS_HOST = HOST_NETWORK + 50;
  static final int FRAME_HOST = HOST_NETWORK + 51;

  private static final int PORT = 3000;
  static final double HOP_S = 0.0002;

  /** An old DIS host has its own site and application built in. */
  private static final IdSwap OLD_HOSTS_NAME = new IdSwap(1, DIS_HOST & 0xFF);

  /** How the DIS host's network is wired. The host itself always broadcasts. */
  enum Wiring {
    ONE_BOX,
    TWO_BOXES_THAT_BROADCAST,
    TWO_BOXES_THAT_FEED_THE_HOST,
    A_SECOND_BOX_FOR_ANOTHER_HOST
  }

  final Wiring wiring;
  final Referee frameReferee;
  final Referee disReferee;
  private final Timeline timeline;
  private final SplittableRandom random;
  private final Config config;
  private final double jitterS;
  private final boolean echoes;
  private final boolean disHostIsOld;

  /** Most frame hosts take compact frames, as the shipped clients do. */
  private final Greeting greeting;

  private final int[] boxNumbers;
  private final RunningBox[] boxes;
  private final NaiveHost disHost = new NaiveHost();
  private final Map<Integer, Double> lastArrivalS = new HashMap<>();

  /** The hosts' datagrams, and how often the LAN has heard each. */
  private final Map<ByteBuffer, Integer> timesOnLan = new Tally();

  private final Set<ByteBuffer> owedToLan = new HashSet<>();
  private PictureSink frameHost;
  private double onItsWayUntilS;
  private boolean frameHostIsUp = true;
  private boolean disHostIsUp = true;

  Site(Timeline timeline, Set<Happening> happenings, SplittableRandom random) {
    this.timeline = timeline;
    this.random = random;
    wiring =
        happenings.contains(Happening.TWO_BOXES)
            ? Wiring.values()[random.nextInt(1, 4)]
            : Wiring.ONE_BOX;
    jitterS = happenings.contains(Happening.JITTER) ? random.nextDouble(0.002, 0.06) : 0;
    echoes = happenings.contains(Happening.ECHOES) && wiring == Wiring.ONE_BOX;
    disHostIsOld = happenings.contains(Happening.AN_OLD_HOST);
    int longestHoldS = random.nextInt(3) == 0 ? 8 : 3600;
    config =
        Config.parse(
            """
            name = "harm"
            diagnosis.recorder_mib = 0
            world = { max_entities = 256, max_freeze_s = %d }
            frames.rate_hz = %d
            [[dis_host]]
            name = "dis"
            listen = "127.0.0.1:1"
            send_to = "127.0.0.1:2"
            bundle = %b
            %s
            """
                .formatted(
                    longestHoldS,
                    random.nextInt(10) == 0 ? 60 : 20,
                    random.nextInt(4) == 0,
                    disHostIsOld ? "dis_version = 6\n" + OLD_HOSTS_NAME.setting() : ""));
    frameReferee = new Referee("the frame host", false, false, longestHoldS);
    disReferee = new Referee("the DIS host", feedsTheHost(1), disHostIsOld, longestHoldS);
    greeting =
        random.split().nextInt(5) == 0
            ? null
            : new Greeting(Greeting.Detail.COMPACT, 0, 0, "cockpit");
    int first = random.nextInt(1, 8);
    boxNumbers = new int[] {first, 1 + (first + random.nextInt(6)) % 7};
    boxes = new RunningBox[wiring == Wiring.ONE_BOX ? 1 : 2];
    for (int i = 0; i < boxes.length; i++) {
      start(i);
    }
    connectFrameHost();
  }

  private boolean feedsTheHost(int box) {
    return box == 0
        || wiring == Wiring.TWO_BOXES_THAT_BROADCAST
        || wiring == Wiring.TWO_BOXES_THAT_FEED_THE_HOST;
  }

  private void start(int index) {
    int feedsAddress =
        wiring == Wiring.TWO_BOXES_THAT_BROADCAST
            ? 0
            : feedsTheHost(index) ? DIS_HOST : DIS_HOST + 9;
    boxes[index] =
        new RunningBox(
            timeline,
            config,
            boxNumbers[index],
            feedsAddress,
            bytes -> boxToLan(index, bytes),
            bytes -> boxToHostNetwork(index, bytes));
    if (index == 0) {
      boxes[0].afterEachFrame(this::look);
    }
  }

  private void connectFrameHost() {
    frameHost =
        new PictureSink(
            picture -> picture.pdus().forEach(pdu -> frameReferee.received(ByteBuffer.wrap(pdu))));
    boxes[0].connectFrameHost(frameHost, greeting);
    frameReferee.restart();
  }

  boolean boxIsOn() {
    return !boxes[0].isOff();
  }

  /** Whether both hosts and their box are running. */
  boolean isWhole() {
    return boxIsOn() && frameHostIsUp && disHostIsUp;
  }

  /**
   * Sends a datagram on the LAN, in order with its sender's others; returns when it will arrive.
   */
  double fromLan(Datagram datagram) {
    double arrivalS =
        lastArrivalS.merge(
            datagram.address(), timeline.nowS() + jitterS * random.nextDouble(), Math::max);
    timeline.at(
        arrivalS,
        () -> {
          frameReferee.hear(datagram, timeline.nowS());
          disReferee.hear(datagram, timeline.nowS());
          for (RunningBox box : boxes) {
            box.fromLan(datagram.bytes(), datagram.address(), datagram.port());
          }
        });
    return arrivalS;
  }

  void fromFrameHost(Datagram datagram) {
    frameReferee.sent(datagram, timeline.nowS());
    if (boxIsOn()) {
      expectOnLan(ByteBuffer.wrap(datagram.bytes()));
      disReferee.hear(datagram, timeline.nowS());
      boxes[0].fromFrameHost(datagram);
    }
  }

  void fromDisHost(Datagram datagram) {
    disReferee.sent(datagram, timeline.nowS());
    datagram.pdus().stream()
        .filter(meant -> meant.vehicle() != null)
        .forEach(meant -> disHost.forget(meant.vehicle().key));
    // Translation also fills in any length of 0.
    ByteBuffer onLan =
        datagram.changed(pdu -> pdu.putChar(8, disHostIsOld ? (char) pdu.limit() : pdu.getChar(8)));
    byte[] sent = disHostIsOld ? datagram.changed(OLD_HOSTS_NAME::apply).array() : datagram.bytes();
    expectOnLan(onLan);
    frameReferee.hear(datagram, timeline.nowS());
    for (RunningBox box : boxes) {
      box.fromHostNetwork(sent, datagram.address(), datagram.port());
    }
    boolean heldBack = timesOnLan.get(onLan) == 0;
    onItsWayUntilS = Math.max(onItsWayUntilS, timeline.nowS() + (heldBack ? 0.5 : 2 * HOP_S));
  }

  private void expectOnLan(ByteBuffer bytes) {
    timesOnLan.put(bytes, 0);
    if (boxIsOn()) {
      owedToLan.add(bytes);
      // A host's first datagram may wait, while the box listens for another box.
      timeline.after(
          0.5,
          () ->
              assertThat(owedToLan.contains(bytes))
                  .as("a host's datagram has not reached the LAN")
                  .isFalse());
    }
  }

  private void boxToLan(int index, byte[] bytes) {
    Integer times =
        timesOnLan.computeIfPresent(ByteBuffer.wrap(bytes), (unused, before) -> before + 1);
    if (times == null || times > 1) {
      throw new AssertionError(
          times == null
              ? "the LAN heard what no host sent"
              : "the LAN heard a host's datagram twice");
    }
    owedToLan.remove(ByteBuffer.wrap(bytes));
    RunningBox sender = boxes[index];
    if (boxes.length == 2) {
      timeline.after(HOP_S, () -> boxes[1 - index].fromLan(bytes, sender.lanAddress, PORT));
    } else if (echoes) {
      timeline.after(
          random.nextInt(10) == 0 ? random.nextDouble(3) : 0.002,
          () -> sender.fromLan(bytes, LAN + 1, PORT));
    }
  }

  private void boxToHostNetwork(int index, byte[] bytes) {
    if (wiring == Wiring.TWO_BOXES_THAT_BROADCAST) {
      int address = HOST_NETWORK + boxNumbers[index];
      timeline.after(
          HOP_S,
          () -> boxes[1 - index].fromHostNetwork(bytes, address, RunningBox.broadcastFeedPort()));
    }
    if (!feedsTheHost(index) || !disHostIsUp) {
      return;
    }
    for (ByteBuffer pdu : Pdus.split(bytes.clone())) {
      if (disHostIsOld) {
        assertThat(pdu.get(0)).as("the version that an old host gets").isEqualTo((byte) 6);
        OLD_HOSTS_NAME.apply(pdu);
      }
      if (Pdus.isState(pdu)) {
        disHost.hear(pdu, timeline.nowS());

      } else {
        disReferee.received(pdu);
      }
    }
  }

  private void look() {
    double nowS = timeline.nowS();
    Map<Long, Sighting> sightings = new HashMap<>();
    disHost
        .beliefs(nowS)
        .forEach(
            (key, belief) ->
                sightings.put(key, new Sighting(belief.path().at(nowS), belief.appearance())));
    disReferee.look(sightings, nowS);
    sightings.clear();
    frameHost
        .picture()
        .forEach(
            entity -> {
              Flight body =
                  Flight.resting(
                      new Vector3D(entity.x, entity.y, entity.z),
                      Flight.euler(entity.psi, entity.theta, entity.phi));
              double turret = entity.parts.isEmpty() ? 0 : entity.parts.get(0).value;
              Course pose = new Course(nowS, body, turret, 0);
              sightings.put(entity.key, new Sighting(pose, entity.appearance));
            });
    frameReferee.look(sightings, nowS);
  }

  void restartBox(double downS) {
    boxes[0].switchOff();
    owedToLan.clear();
    frameReferee.cutOff();
    boolean lastFeed = !feedsTheHost(1);
    if (lastFeed) {
      disReferee.cutOff();
    }
    timeline.after(downS, () -> switchBoxOn(lastFeed));
  }

  private void switchBoxOn(boolean lastFeed) {
    // What the other box has yet to pass on would be news to this one, and go back to its host.
    if (boxes.length == 2 && timeline.nowS() < onItsWayUntilS) {
      timeline.after(0.1, () -> switchBoxOn(lastFeed));
      return;
    }
    start(0);
    connectFrameHost();
    if (lastFeed) {
      disReferee.carryOnFrom(disHost, timeline.nowS());
    }
  }

  void restartFrameHost(double downS) {
    frameHostIsUp = false;
    boxes[0].disconnectFrameHost();
    frameReferee.cutOff();
    timeline.after(
        downS,
        () -> {
          frameHostIsUp = true;
          connectFrameHost();
          frameReferee.allowOwnEntities();
        });
  }

  void restartDisHost(double downS) {
    disHostIsUp = false;
    disHost.restart();
    disReferee.cutOff();
    timeline.after(
        downS,
        () -> {
          disHostIsUp = true;
          disReferee.restart();
        });
  }
}
