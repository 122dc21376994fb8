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
    return CsvTrack.read(
        Files.writeString(folder.resolve("track.csv"), text), TrackSettings.of(null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFFTime (s),East (m),North (m),Up (m)\r\n0,0,0,10\r\n1,100,5,10\r\n3,300,45,10\r\n,,,\r\n",
        "\n\"note\", up_m ,north,east,t,\n\"a, b\",10,0,0,50,\n\n,10,5,1E2,51,\n,10.0,45,300,53,",
        "Flight 7, \"draft\n\ntime;east;north;up\n0,0;0;0;10,0\n1;100,0;5;10\n3;300;45;10\nEnd\n",
        "time,x,y,z_m,z_ft,name\n0,0,0,10,33,climb\n1,100,5,10,33,climb\n3,300,45,10,33,turn\n",
        "time,lat,lon,elevation,x,y,z\n0,1,1,1,0,0,10\n1,1,1,1,100,5,10\n3,1,1,1,300,45,10\n",
        "sep=;\rt;x;y;z\r0;0;0;10\r1;100;5;10\r3;300;45;10\r",
        "\"time\"\t\"note\"\t\"x\"\t\"y\"\t\"z\"\n0\t\t0\t0\t10\n1\t\t100\t5\t10\n3\t\t300\t45\t10\n",
        "_time,__sec | east,_m | north,_m | up,_m |\n0 | 0 | 0 | 10 |\n1 | 100 | 5 | 10 |\n3 | 300 | 45 | 10 |\n",
        "time,x,y,z\n(ms),(km),(m),(cm)\n0,0,0,1000\n1000,0.1,5,1000\n3000,0.3,45,1000\n",
        "#ms,km,m,cm\ntime,x,y,z\n0,0,0,1000\n1000,0.1,5,1000\n3000,0.3,45,1000\n",
        "time;x (mm);y;z\n0,0;0;0;10 m\n1,0;100.000;5;10 m\n3,0;300.000;45;10 m\n",
        "\"time\n(s)\",x,y,z,id\n3,300,45,10,1\n0,0,0,10,2\n1,100,5,,3\n1,100,5,,4\n2,NaN,,,5\n",
        "Date,Time,x,y,z\n31/12/2020,23:59:59,0,0,10\n01/01/2021,00:00:00,100,5,10\n01/01/2021,00:00:02,300,45,10\n",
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

  @Test
  void flightRecordersPitchAndBankAreReversed() throws IOException {
    String rows = "\n0,50,8,0,%1$d,%2$d,56\n1000,50,8,0,%1$d,%2$d,56\n";
    TrueState recorded =
        read("Milliseconds,Latitude,Longitude,Altitude,Pitch,Bank,TrueHeading"
                + rows.formatted(-9, -18))
            .at(0, new TrueState());
    TrueState plain =
        read("time_ms,lat,lon,height,pitch,roll,heading" + rows.formatted(9, 18))
            .at(0, new TrueState());
    assertThat(recorded.attitude).usingRecursiveComparison().isEqualTo(plain.attitude);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Flight 7/when,east,north,up | track.csv:2: no row names the columns",
        "time,t,x,y,z | track.csv:1: two columns hold the time",
        "time,x,y,z/0,0,0,0//1,1,5,0,0 | track.csv:4: more values than headings",
        "time,x,y,z/0,\"1,234\",0,0 | track.csv:2: x: the comma in \"1,234\" may mark decimals or thousands",
        "time;x;y;z/0;0;0;9.000 | track.csv:2: z: the point in \"9.000\" may mark decimals or thousands",
        "Title//time,x,y,z/0,far,0,0 | track.csv:4: x: expected a number",
        "time,x,y,z/0,0,0,5 parsecs | track.csv:2: z: expected a number",
        "time,x,y,z/1,0,0,0/1,5,0,0 | at different times",
        "time,lat,lon,alt/0,91,0,0 | track.csv:2: latitude",
        "time,lat,lon,alt/0,8 E,50 N,0 | track.csv:2: latitude: expected degrees",
        "time,position/0,50.1 | track.csv:2: latitude: expected a latitude and a longitude",
        "time,x,y,z/07:08,0,0,0 | may be hours and minutes, or minutes and seconds",
        "time,x,y,z/2020-02-30 07:08:09,0,0,0 | track.csv:2: time: expected",
        "time,x,y,z/05-06-2020 23:59:59,0,0,0/06-06-2020 00:00:01,9,0,0 | --date-order",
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
