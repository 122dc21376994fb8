package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Two boxes on one LAN that both hear a host's broadcasts. */
@ExtendWith(Rig.Audit.class)
class TwoBoxesTest {
  /** The address that {@link Rig#fromDisHost} sends from. */
  private static final int HOST = Endpoint.address(Rig.SOURCE);

  private final List<Rig> boxes = new ArrayList<>();
  private final Map<Rig, Integer> copied = new HashMap<>();
  private int nowMs;
  private int serial;

  private Rig box(int turn, int feeds) {
    Rig rig = Rig.withDisHost();
    rig.setNetworks(new HostNetwork(turn, feeds, 3000, 3000), lanAddress(boxes.size()));
    boxes.add(rig);
    return rig;
  }

  private static int lanAddress(int index) {
    return 0x0B00_0010 + index;
  }

  /** The host fires, these boxes hear it, and a second passes. Returns the copies on the LAN. */
  private int fire(Rig... hearers) {
    byte[] fire = State.numbered(State.other(Pdu.FIRE, 96, "5:5:5"), ++serial);
    Stream.of(hearers).forEach(rig -> rig.fromDisHost(nowMs / 1e3, fire));
    int copies = 0;
    for (int end = nowMs + 1000; nowMs < end; nowMs++) {
      boxes.forEach(rig -> rig.at(nowMs / 1e3));
      for (Rig from : boxes) {
        for (int i = copied.getOrDefault(from, 0); i < from.toLan.size(); i++, copies++) {
          for (Rig to : boxes) {
            to.lan(
                nowMs / 1e3,
                from.toLan.get(i).bytes,
                Endpoint.of(lanAddress(boxes.indexOf(from)), 3000));
          }
        }
        copied.put(from, from.toLan.size());
      }
    }
    return copies;
  }

  @Test
  void theHostsOwnBoxSpeaksForItAndTheOtherNamesThatBox() {
    Rig own = box(6, HOST);
    Rig other = box(0, HOST + 1);
    assertThat(List.of(fire(own, other), fire(own, other))).containsOnly(1);
    assertThat(own.toLan).hasSize(2);
    assertThat(own.toLan.get(1).atS).as("only the first waits").isEqualTo(1);
    assertThat((String) other.status("other_box")).startsWith("11.0.0.16:3000 ");
    assertThat(other.toDisHost).as("the other box's host gets them from the LAN").hasSize(2);
  }

  @Test
  void whenOneBoxStopsTheOtherLosesNothing() {
    Rig first = box(0, HOST);
    Rig second = box(1, HOST);
    assertThat(List.of(fire(first, second), fire(second), fire(second))).containsOnly(1);
  }

  @Test
  void boxesWithTheSameTurnSettleItAfterOneDatagram() {
    Rig first = box(3, HOST);
    Rig second = box(3, HOST);
    assertThat(List.of(fire(first, second), fire(first, second), fire(first, second)))
        .containsExactly(2, 1, 1);
  }

  @Test
  void aSecondMachineOfTheHostsStillReachesTheLan() {
    Rig only = box(0, HOST + 1);
    assertThat(List.of(fire(only), fire(only))).containsOnly(1);
    assertThat(only.framePdus).hasSize(2);
    assertThat(only.status("other_box")).isEqualTo("");
  }

  @Test
  void aRelayThatRepeatsTheBoxIsNotTakenForABox() {
    Rig only = box(0, HOST);
    for (int i = 0; i < 4; i++) {
      assertThat(fire(only)).isOne();
      only.lan(nowMs / 1e3, only.toLan.get(i).bytes, Endpoint.of(1, 3000));
    }
    assertThat(only.toLan.get(3).atS).isEqualTo(3);
    assertThat(only.status("other_box")).isEqualTo("");
  }

  @Test
  void aCopyThatOvertakesTheOriginalIsNotSentAgain() {
    Rig only = box(0, HOST);
    byte[] fire = State.other(Pdu.FIRE, 96);
    only.lan(1, fire, Endpoint.of(lanAddress(5), 3000));
    only.fromDisHost(1.001, fire);
    only.at(2);
    assertThat(only.toLan).isEmpty();
    assertThat(only.framePdus).hasSize(1);
  }
}
