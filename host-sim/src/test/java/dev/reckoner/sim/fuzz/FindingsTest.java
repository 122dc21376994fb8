package dev.reckoner.sim.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.sim.faults.Wire;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that once broke an invariant of a fuzz target. */
class FindingsTest {
  private static final long KEY = EntityKey.of(1, 1, 1, 1);
  private static final byte[] FROM_LAN = {0x1F};

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPaddedPairAfterAnUnpaddedPduReachesTheHostWhole(boolean leaderIsState) {
    byte[] signal = Arrays.copyOf(Wire.other(Pdu.SIGNAL, KEY, KEY, 1), 36);
    Pdu.putLength(signal, 0, signal.length);
    byte[] leader =
        leaderIsState
            ? Wire.state(7, KEY, Samples.motion(2), false)
            : Wire.other(Pdu.FIRE, KEY, KEY, 2);
    Pdu.putCoupled(leader, 0, true);
    byte[] input =
        Wire.join(FROM_LAN, signal, leader, new byte[4], Wire.other(Pdu.ATTRIBUTE, KEY, KEY, 3));

    assertDoesNotThrow(() -> DatagramTarget.onNewBox(input));
  }
}
