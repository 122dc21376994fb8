package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.testing.State;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Entities that change hands between a host and the LAN, and those that both claim. */
@ExtendWith(Rig.Audit.class)
class OwnersTest {
  private final Rig rig = Rig.withDisHost();

  private static State at(double y) {
    return State.of("5:5:5").at(y);
  }

  @Test
  void everyHostFollowsAHandoverWithinAFrameAndItIsNoConflict() {
    rig.fromDisHost(1, at(1).version(7).bytes());
    rig.lan(2.01, at(2));
    assertThat(rig.only(2.02).y).isEqualTo(2);
    assertThat(rig.toDisHost).extracting(sent -> sent.motion().y).containsExactly(2.0);
    rig.fromDisHost(4.01, at(3).bytes());
    assertThat(rig.only(4.02).y).isEqualTo(3);
    rig.at(15);
    assertThat(rig.toDisHost).hasSize(1);
    assertThat(rig.status("id_conflicts")).isEqualTo(0L);
  }

  @Test
  void aLateEchoDoesNotUndoAHandover() {
    rig.fromDisHost(1, at(1).bytes());
    rig.lan(2, at(2));
    rig.lan(3, at(1));
    assertThat(rig.only(4).y).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHostAndASimulatorThatBothKeepSendingAreAConflict(boolean scorecard) {
    Rig both = new Rig(set -> set.scorecard = scorecard);
    for (int second = 0; second < 3; second++) {
      both.lan(second, at(second).marking("THEIRS"));
      both.fromFrameHost(second + 0.5, at(100 + second).marking("OURS").bytes());
    }
    assertThat(both.status("id_conflict")).isEqualTo("5:5:5 from 10.0.0.1:3000 and 10.0.0.1:3001");
    assertThat(both.status("id_conflicts")).isEqualTo(5L);
    assertThat(both.why("theirs"))
        .contains(
            "from 10.0.0.1:3001",
            "ID conflict: 10.0.0.1:3000 also keeps sending it, as \"THEIRS\"");
    both.at(20);
    assertThat(both.status("id_conflict")).isEqualTo("");
  }

  @Test
  void transfersThatAreAnnouncedAreNoConflictHoweverOften() {
    for (int second = 0; second < 8; second++) {
      byte[] transfer = State.numbered(State.other(Pdu.TRANSFER_OWNERSHIP, 40), second);
      Pdu.putEntityId(transfer, 30, EntityKey.parseId("5:5:5"));
      rig.lan(second, transfer);
      rig.lan(second, at(second).bytes(), Endpoint.of(1 + second % 2, 3000));
    }
    assertThat(rig.status("id_conflicts")).isEqualTo(0L);
  }

  @Test
  void aDisHostHearsOfWhatItMayHaveFromBeforeTheBoxStarted() {
    byte[] update = State.of(1).at(7).asUpdate();
    byte[] last = State.of(2).deactivated().bytes();
    rig.lan(1, update);
    rig.lan(1, last);
    rig.lan(1, State.of(3).at(Double.NaN).asUpdate());
    assertThat(rig.numbers(2)).isEmpty();
    assertThat(rig.toDisHost).extracting(sent -> sent.bytes).containsExactly(update, last);
    assertThat(rig.framePdus).isEmpty();
    rig.assertEveryPduAccountedFor();
  }
}
