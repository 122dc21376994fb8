package dev.reckoner.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EntityKey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The sample bytes of the format's page must decode to the values that it gives. */
class FormatPageTest {
  @Test
  void theExampleDecodesAsThePageSays() throws IOException {
    String page =
        Files.readString(Path.of(System.getProperty("reckoner.root"), "docs", "frame-format.md"));
    List<String> frames = groups(page, "(?s)```hex\n(.*?)```");
    List<String> rows =
        groups(
            page.substring(page.indexOf("| Frame | Position")),
            "(?m)^\\| \\d \\| ([-\\d., |]+) \\|$");
    assertThat(frames).hasSize(2).hasSameSizeAs(rows);

    Picture picture = new Picture();
    for (int i = 0; i < frames.size(); i++) {
      byte[] frame = HexFormat.of().parseHex(frames.get(i).replaceAll("#.*|\\s", ""));
      picture.apply(ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN));
      HostEntity tank = picture.entities().get(0);
      assertThat(tank.marking() + " " + EntityKey.format(tank.key)).isEqualTo("TANK1 1:2:3");
      assertThat(
              new double[] {
                tank.x,
                tank.y,
                tank.z,
                tank.vx,
                tank.vy,
                tank.vz,
                tank.psi,
                tank.theta,
                tank.phi,
                tank.parts.get(0).value
              })
          .containsExactly(
              Pattern.compile("[ ,|]+")
                  .splitAsStream(rows.get(i))
                  .mapToDouble(Double::parseDouble)
                  .toArray(),
              within(1e-6));
    }
  }

  private static List<String> groups(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
