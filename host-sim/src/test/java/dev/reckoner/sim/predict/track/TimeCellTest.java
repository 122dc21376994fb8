package dev.reckoner.sim.predict.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeCellTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2020-05-26T19:08:09Z",
        "2020-05-26 19:08:09+00:00",
        "2020-05-26T21:08:09.000+0200",
        "2020-05-26 13:38:09 -05:30",
        "2020/05/26 19:08:09,0 UTC",
        "26.05.2020 19:08:09",
        "26/5/20 19:08:09",
        "5/26/2020, 7:08:09 PM",
        "26-May-2020 19:08:09",
        "May 26, 2020 7:08:09\u202Fpm",
        "Tue, 26 May 2020 19:08:09 GMT",
        "Tue May 26 19:08:09 UTC 2020",
        "2020-05-26 19:08:09Z.000",
        "20200526T190809Z"
      })
  void everyUsualFormGivesTheSameInstant(String text) {
    TimeCell moment = TimeCell.parse(text);
    long expected =
        Duration.between(Instant.EPOCH, Instant.parse("2020-05-26T19:08:09Z")).toNanos();
    assertThat(new long[] {moment.dayFirstNanos(), moment.monthFirstNanos()})
        .contains(expected)
        .satisfies(both -> assertThat(new long[] {expected, TimeCell.INVALID}).contains(both));
  }
}
