package dev.reckoner.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  private record Row(String name, double value) {}

  private final Table<Row> table =
      new Table<>(List.of(new Row("=1+1", -12345.678), new Row("a,\033b", Double.NaN)))
          .column("name", "Name", Row::name)
          .column("value_m", "Value\nm", Row::value)
          .detail("length", row -> row.name.length());

  @Test
  void textIsAlignedRoundedAndFreeOfControlCharacters() {
    assertThat(table.text()).isEqualTo("Name   Value\n           m\n=1+1  -12346\na, b       -\n");
  }

  @Test
  void csvKeepsEveryDigitAndStartsNoFormula() {
    assertThat(table.csv()).isEqualTo("name,value_m,length\n'=1+1,-12345.678,4\n\"a,\033b\",,4\n");
  }

  @Test
  void jsonHasNullForWhatIsNotANumber() {
    assertThat(Json.line(table.records().get(1)))
        .isEqualTo("{\"name\":\"a,\\u001Bb\",\"value_m\":null,\"length\":4}");
  }
}
