package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.publish.Orbit;
import dev.reckoner.publish.Own;
import dev.reckoner.publish.PublishRig;
import dev.reckoner.sim.report.Console;
import edu.nps.moves.deadreckoning.DeadReckoner;
import edu.nps.moves.dis.DetonationPdu;
import edu.nps.moves.dis.EntityStatePdu;
import edu.nps.moves.dis.FirePdu;
import edu.nps.moves.disutil.PduFactory;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a host publishes, as Open-DIS decodes and reckons it. */
class PublishToOpenDisTest {
  private static final double FRAME_S = 0.02;

  /** It turns at 5.7°/s and 20 m/s², well over the least that Open-DIS heeds. */
  private static final Orbit ORBIT = new Orbit(2000, 200);

  private final PduFactory factory = new PduFactory();

  static Stream<Arguments> flights() {
    return Stream.of(Coordinates.values())
        .flatMap(
            axes ->
                Stream.of(Algorithm.FPW, Algorithm.RVW, Algorithm.FVW)
                    .flatMap(
                        algorithm ->
                            Stream.of(7, 1, 0).map(given -> Arguments.of(axes, algorithm, given))));
  }

  @ParameterizedTest
  @MethodSource("flights")
  void itsErrorIsWithinTheThresholdAndTheCountAgreesWithStudy(
      Coordinates axes, Algorithm algorithm, int given) {
    PublishRig rig =
        new PublishRig(
            set -> {
              set.coordinates = axes;
              set.origin = Orbit.CENTRE;
            });
    rig.host.send(0, Own.description(1).algorithm(algorithm.number()));
    double worstM = 0;
    double worstDegrees = 0;
    for (int frame = 0; frame * FRAME_S <= ORBIT.periodS(); frame++) {
      double timeS = frame * FRAME_S;
      // The error is largest just before a pose. One pose alone gives no rates to reckon with.
      if (frame > 1) {
        EntityStatePdu state = (EntityStatePdu) factory.createPdu(rig.last().pdu);
        DeadReckoner.perform_DR(state, timeS - rig.last().atS);
        var at = state.getEntityLocation();
        var angles = state.getEntityOrientation();
        worstM = Math.max(worstM, ORBIT.metresOff(timeS, at.getX(), at.getY(), at.getZ()));
        worstDegrees =
            Math.max(
                worstDegrees,
                ORBIT.degreesOff(timeS, angles.getPsi(), angles.getTheta(), angles.getPhi()));
      }
      rig.host.send(timeS, ORBIT.pose(axes, timeS, given));
    }
    var study =
        Console.run(
                "study --path circle --radius 2000 --speed 200 --threshold 1 --orientation-threshold 3 --heartbeat 5 --json --algorithm",
                algorithm,
                "--step",
                FRAME_S)
            .json();
    // In a frame the error grows by at most 0.13 m, under FPW, and the heading by 0.12°.
    assertThat(worstM).isLessThan(1.13);
    assertThat(worstDegrees).isLessThan(3.12);
    long studied = study.get("pdus").asLong();
    // An estimate costs two PDUs at the start, and its acceleration is a frame and a half old.
    long extra = given == 7 ? 0 : 2 + Math.round(0.02 * studied);
    assertThat(rig.lan.size() - 1L).isCloseTo(studied, within(extra));
  }

  @Test
  void itReadsTheDescriptionThePartsAndTheShots() {
    PublishRig rig = new PublishRig();
    rig.host.send(
        0,
        Own.description(1)
            .u8(8, 2, 3)
            .appearance(0x18)
            .u8(20, 5)
            .u8(24, 1, 2, 225, 0, 3, 4, 5, 6)
            .u8(32, 1, 1, 222)
            .marking("VIPER ELEVN")
            .u8(53, 6),
        Own.pose(1, 0, Own.X0, 0, 0).u8(9, 3).part(4107, 0, 0).part(4429, 0, 1),
        Own.shot(2, Own.X0, 1, 2)
            .floats(56, 4, 5, 6, 900)
            .u8(9, 3)
            .u8(72, 2, 1, 225)
            .u16(80, 1000, 2000, 3, 60),
        Own.shot(3, Own.X0, 3, 4).u8(9, 3).id(22, 1, 99, 5).u8(30, 1).floats(56, 7, 8, 9));

    EntityStatePdu state = (EntityStatePdu) factory.createPdu(rig.lan.get(0).pdu);
    var type = state.getEntityType();
    assertThat(
            new int[] {
              state.getProtocolVersion(),
              state.getExerciseID(),
              state.getForceId(),
              state.getEntityID().getApplication(),
              state.getEntityAppearance(),
              state.getCapabilities()
            })
        .containsExactly(6, 3, 2, 99, 0x18, 5);
    assertThat(
            new int[] {
              type.getEntityKind(),
              type.getDomain(),
              type.getCountry(),
              type.getCategory(),
              type.getSubcategory(),
              type.getSpec(),
              type.getExtra(),
              state.getAlternativeEntityType().getCountry()
            })
        .containsExactly(1, 2, 225, 3, 4, 5, 6, 222);
    assertThat(state.getMarking().getCharacters())
        .asString(StandardCharsets.US_ASCII)
        .isEqualTo("VIPER ELEVN");
    assertThat(state.getArticulationParameters())
        .map(part -> part.getParameterType() + " on " + part.getPartAttachedTo())
        .containsExactly("4107 on 0", "4429 on 1");

    FirePdu fire = (FirePdu) factory.createPdu(rig.lan.get(1).pdu);
    var burst = fire.getBurstDescriptor();
    assertThat(
            new int[] {
              fire.getProtocolVersion(),
              fire.getFiringEntityID().getApplication(),
              fire.getTargetEntityID().getApplication(),
              fire.getEventID().getApplication(),
              fire.getEventID().getEventNumber()
            })
        .containsExactly(6, 99, 1, 99, 7);
    assertThat(
            new int[] {
              burst.getMunition().getCountry(),
              burst.getWarhead(),
              burst.getFuse(),
              burst.getQuantity(),
              burst.getRate()
            })
        .containsExactly(225, 1000, 2000, 3, 60);
    assertThat(
            new double[] {
              fire.getLocationInWorldCoordinates().getZ(),
              fire.getVelocity().getY(),
              fire.getRangeToTarget()
            })
        .containsExactly(2, 5, 900);

    DetonationPdu hit = (DetonationPdu) factory.createPdu(rig.lan.get(2).pdu);
    assertThat(
            new double[] {
              hit.getMunitionID().getEntity(),
              hit.getDetonationResult(),
              hit.getLocationInWorldCoordinates().getY(),
              hit.getVelocity().getZ()
            })
        .containsExactly(5, 1, 3, 9);
  }
}
