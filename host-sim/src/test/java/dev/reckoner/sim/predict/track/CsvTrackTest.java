package dev.reckoner.sim.predict.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Trajectory;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTrackTest {
  private static final String CLEAN = "time,east,north,up\n0,0,0,10\n1,100,5,10\n3,300,45,10\n";

  @TempDir Path folder;

  private Track read(String text) throws IOException {
    return CsvTrack.read(Files.writeString(folder.resolve("track.csv"), text), null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFFTime (s),East (m),North (m),Up (m)\r\n0,0,0,10\r\n1,100,5,10\r\n3,300,45,10\r\n,,,\r\n",
        "\n\"note\", up_m ,north,east,t,\n\"a, b\",10,0,0,50,\n\n,10,5,1E2,51,\n,10.0,45,300,53,",
        "time,x,y,z\n0,0,0,10\n1,100,5,10\n3,300,45,10\n",
        "time,x,y,z\n0,6378147,0,0\n1,6378147,100,5\n3,6378147,300,45\n"
      })
  void everySpellingOfAParabolaGivesThatParabola(String text) throws IOException {
    Track track = read(text);
    TrueState state = track.at(2 * Nanos.SECOND, new TrueState());
    assertThat(track.durationNanos()).isEqualTo(3 * Nanos.SECOND);
    assertThat(state.position.distanceSquaredTo(6_378_147, 200, 20)).isLessThan(1e-12);
    assertThat(state.acceleration.distanceSquaredTo(0, 0, 10)).isLessThan(1e-12);
  }

  @Test
  void attitudesAreLocalAndInDegrees() throws IOException {
    TrueState state =
        read("time,lat,lon,alt,heading,pitch,roll\n0,45,90,100,90,30,0\n1,45,90,100,90,30,0\n")
            .at(0, new TrueState());
    LocalFrame place = new LocalFrame().setGeodetic(45, 90, 100);
    Vector nose = place.toEastNorthUp(state.attitude.rotate(new Vector().set(1, 0, 0)));
    assertThat(nose.distanceSquaredTo(Math.sqrt(0.75), 0, 0.5)).isLessThan(1e-12);
    assertThat(state.position).usingRecursiveComparison().isEqualTo(place.origin);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "time;east;north;up/0;0,5;0;0 | track.csv:1: the columns are separated by semicolons",
        "Flight 7/time,east,north,up | track.csv:1: the first row must name the columns",
        "time,lat,lon,alt_ft | track.csv:1: column \"alt_ft\": convert it",
        "time,t,x,y,z | two columns hold the time",
        "time,x,y,z/0,0,0,0//1,1,5,0,0 | track.csv:4: more values than headings",
        "time,x,y,z/0,\"1,234\",0,0 | track.csv:2: x: expected a plain number",
        "time,x,y,z/0,NaN,0,0 | track.csv:2: x: expected a plain number",
        "time,x,y,z/0,0,0 | track.csv:2: z: expected a plain number such as 1234.5, found nothing",
        "time,x,y,z/1,0,0,0/1,5,0,0 | track.csv:3: time: must be later",
        "time,lat,lon,alt/0,91,0,0 | track.csv:2: latitude",
        "time,x,y,z/0,0,0,0 | at least two rows",
        "time,x,y,z/0,\"0,0,0 | line 2"
      })
  void namesTheLineAndCause(String rows, String message) {
    assertThatThrownBy(() -> read(rows.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aRecordedCircleStudiesLikeTheCircle() throws IOException {
    StringBuilder text = new StringBuilder("time,east,north,up\n");
    for (int i = 0; i <= 314; i++) {
      text.append(
          i / 10.0 + "," + 1000 * Math.cos(i / 50.0) + "," + 1000 * Math.sin(i / 50.0) + ",0\n");
    }
    Path file = Files.writeString(folder.resolve("circle.CSV"), text);
    assertThat(Console.run("study --json --track", file).json().get("pdus").asInt()).isEqualTo(125);
  }

  @Test
  void anEndlessTrackNeverJumps() throws IOException {
    Trajectory endless = new EndlessTrack(read(CLEAN)).from(new SplittableRandom(1));
    TrueState before = endless.at(0, new TrueState());
    for (long nanos = 0; nanos < 100 * Nanos.SECOND; nanos += 10 * Nanos.MILLISECOND) {
      TrueState now = endless.at(nanos, new TrueState());
      assertThat(
              now.position.distanceSquaredTo(
                  before.position.x, before.position.y, before.position.z))
          .isLessThan(1.1);
      assertThat(
              now.velocity.distanceSquaredTo(
                  before.velocity.x, before.velocity.y, before.velocity.z))
          .isLessThan(0.011);
      assertThat(now.attitude.angleTo(before.attitude)).isLessThan(0.002);
      before = now;
    }
  }
}
