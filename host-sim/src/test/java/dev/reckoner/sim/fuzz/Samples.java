package dev.reckoner.sim.fuzz;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.capture.LogLayout;
import dev.reckoner.capture.SampleCaptures;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.publish.Own;
import dev.reckoner.sim.faults.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Good inputs for each target, from which mutation starts. */
public final class Samples {
  /** Each has a corpus of its own, so that its reader gets a run to itself. */
  static final List<String> RECORDERS = List.of("DISLOG", "KDIS", "DISCO");

  private static final long TANK = EntityKey.of(1, 1, 1, 1);
  private static final long JET = EntityKey.of(1, 1, 2, 3);

  private Samples() {}

  /** Writes a corpus for each target under the folder given. */
  public static void main(String[] arguments) throws IOException {
    Map<Class<?>, List<byte[]>> corpora =
        Map.of(
            DatagramTarget.class,
            datagrams(),
            TranslationTarget.class,
            datagramsOfEveryType(),
            HostMessageTarget.class,
            hostMessages(),
            FrameTarget.class,
            frames(),
            CaptureTarget.class,
            captures());
    for (var corpus : corpora.entrySet()) {
      write(corpus.getValue(), Path.of(arguments[0], corpus.getKey().getSimpleName()));
    }
    for (String recorder : RECORDERS) {
      write(logs(recorder), Path.of(arguments[0], "CaptureTarget-" + recorder));
    }
  }

  private static void write(List<byte[]> samples, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (int i = 0; i < samples.size(); i++) {
      Files.write(folder.resolve("sample-" + i), samples.get(i));
    }
  }

  static Kinematics motion(int algorithm) {
    Kinematics motion = new Kinematics();
    motion.algorithm = algorithm;
    motion.x = 6_378_137 + algorithm;
    motion.vy = 100;
    motion.az = 3;
    motion.theta = 0.5f;
    motion.r = 0.1f;
    return motion;
  }

  /** Short stories of two entities, each a list of datagrams. */
  private static List<List<byte[]>> stories() {
    List<List<byte[]>> stories = new ArrayList<>();
    for (int algorithm = 0; algorithm <= 9; algorithm++) {
      byte[] tank = Wire.state(7, TANK, motion(algorithm), true);
      byte[] jet = Wire.state(4 + algorithm % 4, JET, motion(9 - algorithm), false);
      byte[] gone = jet.clone();
      EntityStatePdu.setAppearanceBits(gone, 0, EntityStatePdu.DEACTIVATED);
      byte[] fire = Wire.other(Pdu.FIRE, TANK, JET, 1);
      stories.add(
          switch (algorithm % 4) {
            case 0 -> List.of(tank, Wire.update(tank), Wire.join(jet, fire), gone);
            case 1 ->
                List.of(
                    Wire.coupled(tank, 2),
                    jet,
                    Wire.coupled(Wire.update(tank), 3),
                    Wire.coupled(fire, 4));
            case 2 ->
                List.of(
                    tank,
                    jet,
                    Wire.other(Pdu.STOP_FREEZE, TANK, EntityKey.sender(JET), 5),
                    Wire.other(Pdu.START_RESUME, TANK, JET, 6));
            default ->
                List.of(
                    jet,
                    Wire.other(Pdu.EMISSION, JET, TANK, 7),
                    Wire.other(Pdu.SIGNAL, JET, TANK, 8),
                    jet);
          });
    }
    stories.add(radioStory());
    stories.add(threatStory(6));
    stories.add(threatStory(7));
    return stories;
  }

  private static List<byte[]> radioStory() {
    byte[] placed = TransmitterPdu.create(7, JET, 1, TransmitterPdu.ON, 251_000_000, 25_000);
    EntityStatePdu.putLocation(placed, TransmitterPdu.ANTENNA_LOCATION, 6_378_137, 10, 0);
    byte[] voice = SignalPdu.create(7, JET, 1, SignalPdu.MU_LAW, 8000, 8, 8);
    return List.of(
        Wire.state(7, TANK, motion(1), false),
        Wire.join(TransmitterPdu.create(6, TANK, 1, TransmitterPdu.ON, 251_000_000, 0), placed),
        voice,
        Wire.other(Pdu.STOP_FREEZE, TANK, EntityKey.sender(JET), 9),
        Wire.join(TransmitterPdu.create(7, JET, 1, TransmitterPdu.ON, 243_000_000, 0), voice));
  }

  /** The jet is out of the tank's range, and tracks, designates and fires at it. */
  private static List<byte[]> threatStory(int version) {
    Kinematics far = motion(2);
    far.y = 50_000;
    byte[] search = EmissionPdu.beam(1, EmissionPdu.SEARCH, 3e9f);
    byte[] track = EmissionPdu.beam(2, EmissionPdu.TRACKING, 8e9f, JET, TANK);
    byte[] searching =
        EmissionPdu.create(
            version, JET, EmissionPdu.system(1, 1, 1, search), EmissionPdu.system(2, 1, 1, search));
    byte[] laser = DesignatorPdu.create(version, JET, TANK, 1688, 5);
    EntityStatePdu.putLocation(laser, DesignatorPdu.SPOT_LOCATION, 6_378_137, 10, 0);
    byte[] fire = WarfarePdu.FIRE.create(version, JET, 1);
    Pdu.putEntityId(fire, WarfarePdu.TARGET, TANK);
    Pdu.putEntityId(fire, WarfarePdu.MUNITION, JET + 1);
    return List.of(
        Wire.join(Wire.state(7, TANK, motion(1), false), Wire.state(7, JET, far, false)),
        Wire.join(searching, IffPdu.create(version, JET, IffPdu.TRANSPONDER)),
        EmissionPdu.create(version, JET, EmissionPdu.system(1, 1, 1, track)),
        Wire.join(laser, fire, Wire.state(7, JET + 1, far, false)),
        searching);
  }

  static List<byte[]> datagrams() {
    List<byte[]> inputs = new ArrayList<>();
    for (int control : new int[] {0x1F, 0x0F, 0x5A, 0x19}) {
      for (List<byte[]> story : stories()) {
        inputs.add(
            Pieces.join(
                story.stream()
                    .map(datagram -> Wire.join(new byte[] {(byte) control}, datagram))
                    .toList()));
      }
    }
    return inputs;
  }

  /** The same, and a PDU of each type and version whose every count is 0 or 1. */
  static List<byte[]> datagramsOfEveryType() {
    List<byte[]> inputs = datagrams();
    for (int type = 2; type <= Pdu.ATTRIBUTE; type++) {
      List<byte[]> pieces = new ArrayList<>();
      for (int version = 5; version <= 7; version++) {
        byte[] pdu = Pdu.create(version, TANK, type, 0, 200);
        for (int at = Pdu.HEADER_BYTES + 1; at < pdu.length; at += 2) {
          pdu[at] = 1;
        }
        pieces.add(Wire.join(new byte[] {0x0F}, pdu));
        pieces.add(Wire.join(new byte[] {0x09}, pdu));
      }
      inputs.add(Pieces.join(pieces));
    }
    return inputs;
  }

  static List<byte[]> hostMessages() {
    List<byte[]> inputs = new ArrayList<>();
    for (List<byte[]> story : stories()) {
      List<byte[]> messages = new ArrayList<>();
      for (byte[] datagram : story) {
        messages.add(Wire.join(words(8 + datagram.length, FrameFormat.TYPE_DATAGRAM), datagram));
        messages.add(
            words(FrameFormat.REQUEST_BYTES, FrameFormat.TYPE_REQUEST, messages.size(), 30_000));
      }
      inputs.add(Pieces.join(messages));
    }
    for (int algorithm = 0; algorithm <= 9; algorithm++) {
      List<byte[]> ecef = published(algorithm, 1, Own.X0, 100);
      List<byte[]> geodetic = published(9 - algorithm, 1 + algorithm % 2, 0, 0.001);
      inputs.add(
          Pieces.join(
              IntStream.range(0, ecef.size())
                  .boxed()
                  .flatMap(i -> Stream.of(ecef.get(i), geodetic.get(i)))
                  .toList()));
    }
    return inputs;
  }

  /** A host that greets, flies an entity that fires, sends receipts, and perhaps ends it. */
  private static List<byte[]> published(int algorithm, int number, double x, double yPerS) {
    List<byte[]> messages = new ArrayList<>();
    messages.add(
        new Greeting(
                List.of(Greeting.Detail.values()).get(algorithm % 3),
                algorithm,
                algorithm % 9 == 0 ? 1 : 0,
                "host")
            .toBytes());
    messages.add(
        Own.description(number).algorithm(algorithm).marking("OWN").thresholds(1, 3, 0.3).bytes());
    for (int frame = 0; frame < 5; frame++) {
      double timeS = 0.4 * frame;
      messages.add(
          Own.pose(number, timeS, x, yPerS * timeS, 10)
              .orientation(timeS, 0.1, 0.2)
              .velocity(0, 100, 0)
              .acceleration(0, 0, 3)
              .angularVelocity(0, 0, 1)
              .u8(8, algorithm % 8)
              .part(4107, timeS, 0)
              .part(3073, 0.1 * frame, 1)
              .bytes());
      messages.add(
          switch (frame) {
            case 0, 3 -> receipt(algorithm == 0 ? frame : Math.min(frame, algorithm - 1));
            case 1 -> Own.shot(2, x, 0, 10).floats(56, 0, 900, 0, 500).bytes();
            case 2 -> Own.shot(3, x, 0, 10).id(16, 1, 99, 1).bytes();
            default ->
                (algorithm < 5 ? Own.end(number) : Own.description(number).appearance(1 << 21))
                    .bytes();
          });
    }
    return messages;
  }

  static byte[] receipt(int sequence) {
    return words(FrameFormat.RECEIPT_BYTES, FrameFormat.TYPE_RECEIPT, sequence, 0, 0, 0);
  }

  private static byte[] words(int... values) {
    ByteBuffer out = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    out.asIntBuffer().put(values);
    return out.array();
  }

  static List<byte[]> frames() {
    List<byte[]> inputs = new ArrayList<>();
    for (List<byte[]> story : stories()) {
      inputs.add(framesOf(story, null));
      for (Greeting.Detail detail : Greeting.Detail.values()) {
        inputs.add(framesOf(story, new Greeting(detail, 0, 0, "")));
      }
    }
    return inputs;
  }

  private static byte[] framesOf(List<byte[]> story, @Nullable Greeting greeting) {
    List<byte[]> frames = new ArrayList<>();
    ByteBuffer buffer = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
    Box box = new Box(BoxSettings.DEFAULT);
    FrameFeed feed =
        box.addFrameHost(
            "host",
            FrameSettings.DEFAULT,
            new FrameSink() {
              @Override
              public boolean isBusy() {
                return false;
              }

              @Override
              public ByteBuffer buffer(int bytes) {
                return buffer;
              }

              @Override
              public void send(int bytes) {
                frames.add(Arrays.copyOf(buffer.array(), bytes));
              }

              @Override
              public void abandon(String reason) {
                throw new AssertionError(reason);
              }
            },
            0);
    if (greeting != null) {
      box.greet(feed, greeting, 0);
    }
    for (byte[] datagram : story) {
      long nowNanos = box.nextFrameNanos();
      box.receiveFromLan(datagram, 0, datagram.length, WatchedBox.SOURCE, nowNanos);
      box.advance(nowNanos);
    }
    return Pieces.join(frames);
  }

  static List<byte[]> captures() throws IOException {
    return SampleCaptures.carrying(Wire.other(Pdu.FIRE, TANK, JET, 1));
  }

  static List<byte[]> logs(String recorder) {
    byte[] fire = Wire.other(Pdu.FIRE, TANK, JET, 1);
    return Stream.of(LogLayout.values())
        .filter(layout -> layout.name().startsWith(recorder))
        .map(layout -> layout.file(List.of(fire, fire, fire)))
        .toList();
  }
}
