package dev.reckoner.system.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.box.Why;
import dev.reckoner.config.Config;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import edu.nps.moves.dis.DesignatorPdu;
import edu.nps.moves.dis.ElectronicEmissionBeamData;
import edu.nps.moves.dis.ElectronicEmissionSystemData;
import edu.nps.moves.dis.ElectronicEmissionsPdu;
import edu.nps.moves.dis.EntityID;
import edu.nps.moves.dis.SignalPdu;
import edu.nps.moves.dis.TrackJamTarget;
import edu.nps.moves.dis.TransmitterPdu;
import edu.nps.moves.disutil.PduFactory;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The radio and emission PDUs of other programs, with Open-DIS to say what they mean. */
@Timeout(90)
class RadioPdusTest {
  private static final String NO_RADIO_OF_THEIRS = "radio_bands_mhz = [[999999, 999999]]";

  /** A box with one frame host. */
  private static final class Hosted {
    final Box box = new Box(BoxSettings.DEFAULT);
    final VirtualRun run = new VirtualRun(box);
    final List<byte[]> pdus = new ArrayList<>();

    Hosted connect(String interest) {
      FrameSettings settings =
          Config.parse("[frames.interest]\n" + interest).framePorts().get(0).settings();
      box.addFrameHost(
          "host", settings, new PictureSink(got -> pdus.addAll(got.pdus())), run.nowNanos());
      return send();
    }

    Hosted send(byte[]... datagrams) {
      for (byte[] datagram : datagrams) {
        run.receiveFromLan(datagram, 0, datagram.length, Endpoint.UNKNOWN, run.nowNanos());
      }
      run.runUntil(run.nowNanos() + Nanos.SECOND);
      return this;
    }
  }

  private static List<byte[]> recorded(int... types) throws IOException {
    List<byte[]> pdus = new ArrayList<>();
    try (Stream<Path> files = Files.list(Needs.shared("captures/pdus"))) {
      for (Path file : files.sorted().toList()) {
        pdus.add(Files.readAllBytes(file));
      }
    }
    pdus.removeIf(pdu -> IntStream.of(types).noneMatch(type -> type == Pdu.type(pdu, 0)));
    return pdus;
  }

  private static EntityID id(int site, int application, int entity) {
    EntityID id = new EntityID();
    id.setSite(site);
    id.setApplication(application);
    id.setEntity(entity);
    return id;
  }

  private static byte[] signalOf(TransmitterPdu radio) {
    SignalPdu signal = new SignalPdu();
    signal.setExerciseID(radio.getExerciseID());
    signal.setEntityId(radio.getEntityId());
    signal.setRadioId(radio.getRadioId());
    signal.setData(new byte[8]);
    return signal.marshal();
  }

  @Test
  void eachRecordedStateIsReadAndGivenWholeToAHostThatComesLater() throws IOException {
    List<byte[]> states = recorded(Pdu.TRANSMITTER, Pdu.EMISSION, Pdu.IFF);
    assertThat(states).hasSizeGreaterThanOrEqualTo(11);
    for (byte[] state : states) {
      Hosted hosted = new Hosted().send(state).connect("");
      boolean isOff = Pdu.type(state, 0) == Pdu.TRANSMITTER && state[28] == 0;
      byte[] alone = state.clone();
      Pdu.putCoupled(alone, 0, false);
      assertThat(hosted.box.counters().get(CoreFigure.EMITTER_PDUS_UNREAD)).isZero();
      assertThat(hosted.pdus).containsExactlyElementsOf(isOff ? List.of() : List.of(alone));
    }
  }

  @Test
  void eachRecordedTransmitterIsOnTheFrequencyThatOpenDisReads() throws IOException {
    int judged = 0;
    for (byte[] pdu : recorded(Pdu.TRANSMITTER)) {
      TransmitterPdu radio = (TransmitterPdu) new PduFactory().createPdu(pdu);
      boolean passesAll =
          radio.getTransmitState() == 0 || (radio.getModulationType().getSpreadSpectrum() & 1) != 0;
      String itsBand =
          String.format(Locale.ROOT, "radio_bands_mhz = [[%f, %<f]]", radio.getFrequency() / 1e6);
      assertThat(new Hosted().connect(itsBand).send(pdu, signalOf(radio)).pdus).hasSize(2);
      assertThat(new Hosted().connect(NO_RADIO_OF_THEIRS).send(pdu, signalOf(radio)).pdus)
          .hasSize(passesAll ? 2 : 1);
      judged += passesAll ? 0 : 1;
    }
    assertThat(judged).isPositive();
  }

  @Test
  void eachRecordedSignalIsJudgedByTheRadioThatOpenDisReads() throws IOException {
    List<byte[]> signals = recorded(Pdu.SIGNAL);
    assertThat(signals).hasSizeGreaterThanOrEqualTo(3);
    for (byte[] pdu : signals) {
      SignalPdu signal = (SignalPdu) new PduFactory().createPdu(pdu);
      byte[] radio = radio(signal.getEntityId(), signal.getRadioId()).marshal();
      assertThat(new Hosted().connect(NO_RADIO_OF_THEIRS).send(radio, pdu).pdus)
          .containsExactly(radio);
    }
  }

  private static TransmitterPdu radio(EntityID id, int number) {
    TransmitterPdu radio = new TransmitterPdu();
    radio.setExerciseID((short) 1);
    radio.setEntityId(id);
    radio.setRadioId(number);
    radio.setTransmitState((short) 2);
    radio.setFrequency(243_000_000);
    return radio;
  }

  @Test
  void aRadarAndADesignatorOfOpenDisAreThreats() {
    TrackJamTarget target = new TrackJamTarget();
    target.setTrackJam(id(9, 9, 1));
    ElectronicEmissionBeamData beam = new ElectronicEmissionBeamData();
    beam.getTrackJamTargets().addAll(List.of(new TrackJamTarget(), target));
    ElectronicEmissionSystemData system = new ElectronicEmissionSystemData();
    system.getBeamDataRecords().addAll(List.of(new ElectronicEmissionBeamData(), beam));
    ElectronicEmissionsPdu radar = new ElectronicEmissionsPdu();
    radar.setExerciseID((short) 1);
    radar.setEmittingEntityID(id(3, 1, 1));
    radar.getSystems().add(system);
    DesignatorPdu laser = new DesignatorPdu();
    laser.setExerciseID((short) 1);
    laser.setDesignatingEntityID(id(3, 1, 2));
    laser.setDesignatedEntityID(id(9, 9, 1));
    laser.setDesignatorPower(5);

    Hosted hosted =
        new Hosted()
            .connect("ownship = '9:9:1'\nrange_m = 1000")
            .send(
                State.of("9:9:1").bytes(),
                State.of("3:1:1").at(5000).bytes(),
                State.of("3:1:2").at(5000).bytes(),
                radar.marshal(),
                laser.marshal());
    assertThat(hosted.pdus).hasSize(2);
    long nowNanos = hosted.run.nowNanos();
    assertThat(Why.explain(hosted.box, "3:1:1", nowNanos).get(1)).contains("tracking ownship");
    assertThat(Why.explain(hosted.box, "3:1:2", nowNanos).get(1)).contains("designating ownship");
  }

  @Test
  void aRunningBoxExplainsARadioAndTakesNewBandsAtAReload() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      String toml =
          BoxProcess.LOOPBACK
              + "[[dis_host]]\nname = 'cockpit'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:"
              + socket.getLocalPort()
              + "'\ninterest.radio_bands_mhz = ";
      try (BoxProcess box = BoxProcess.start(toml + "[[250.9, 251.1]]")) {
        String config = box.configFile().toString();
        TransmitterPdu radio = radio(id(1, 2, 3), 4);
        socket.connect(box.address("lan"));
        for (byte[] pdu : List.of(radio.marshal(), signalOf(radio))) {
          socket.send(new DatagramPacket(pdu, pdu.length));
        }
        socket.disconnect();
        await().until(() -> box.figure("host.cockpit.signals_off_frequency") == 1);
        assertThat(LiveBoxTest.reckoner("why", "1:2:3:4", "-c", config))
            .startsWith("0 radio 1:2:3:4 in exercise 1: transmitting, 243 MHz")
            .contains("cockpit: filtered by radio_bands_mhz");

        box.writeConfig(toml + "[[243, 243]]");
        assertThat(LiveBoxTest.reckoner("reload", "-c", config)).startsWith("0");
        assertThat(LiveBoxTest.reckoner("why", "1:2:3", "-c", config))
            .contains("cockpit: delivered: within radio_bands_mhz");
      }
    }
  }
}
