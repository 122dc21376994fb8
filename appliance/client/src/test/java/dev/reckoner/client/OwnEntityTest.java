package dev.reckoner.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Damage;
import dev.reckoner.frame.HostEntity;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OwnEntityTest {
  private final OwnEntity entity = new OwnEntity("1:2:3").position(1, 2, 3);

  @Test
  void damageLeavesTheOtherBitsOfTheAppearance() {
    entity.appearance(0xFF).damage(Damage.SLIGHT);
    assertThat(entity.descriptionMessage().get(16)).isEqualTo((byte) 0xEF);
  }

  @Test
  void aPartCanBeAttachedOnlyToOneThatIsThere() {
    assertThatThrownBy(() -> entity.part(HostEntity.GUN_ELEVATION, 0, 1))
        .hasMessageContaining("attached");
    entity.part(HostEntity.TURRET_AZIMUTH, 0).part(HostEntity.GUN_ELEVATION, 0, 1);
    assertThat(entity.poseMessage(0, Coordinates.ECEF).getShort(96 + 12 + 8)).isOne();
  }

  @Test
  void thereAreAtMost127Parts() {
    IntStream.range(0, 127).forEach(type -> entity.part(type, 0));
    assertThatThrownBy(() -> entity.part(127, 0)).hasMessageContaining("127");
    assertThat(entity.part(5, 1).poseMessage(0, Coordinates.ECEF).limit()).isEqualTo(96 + 127 * 12);
  }

  @Test
  void aTypeNeedsSevenNumbersInRange() {
    for (String type :
        List.of(
            "",
            "1:2:3",
            "1:2:3:4:5:6:7:8",
            "256:2:3:4:5:6:7",
            "1:2:65536:4:5:6:7",
            "1:2:3:4:5:6:-1")) {
      assertThatThrownBy(() -> entity.type(type)).as(type).hasMessageContaining("seven numbers");
    }
  }
}
