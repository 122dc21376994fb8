package dev.reckoner.sim.predict.study;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.input.BadInputException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nine algorithms of the standard, and Ryan and Oliver's third-order one. */
record Predictor(Algorithm algorithm, boolean thirdOrder) {
  /** FVW plus a term that no PDU can carry, so it exists only here. */
  static final Predictor THIRD = new Predictor(Algorithm.FVW, true);

  static final List<Predictor> STANDARD =
      Stream.of(Algorithm.values()).map(algorithm -> new Predictor(algorithm, false)).toList();

  /** Reads a name, in any case, or a number from 1 to 9. */
  static Predictor parse(String text) {
    List<Predictor> all = Stream.concat(STANDARD.stream(), Stream.of(THIRD)).toList();
    return all.stream()
        .filter(
            one -> one.name().equalsIgnoreCase(text) || text.equals("" + one.algorithm.number()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "--algorithm "
                        + text
                        + ": expected 1 to 9 or one of "
                        + all.stream().map(Predictor::name).collect(Collectors.joining(", "))));
  }

  String name() {
    return thirdOrder ? "THIRD" : algorithm.name();
  }
}
