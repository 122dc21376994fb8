package dev.reckoner.sim.predict.sweep;

import static java.util.Objects.requireNonNull;

import dev.reckoner.input.BadInputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values that one setting takes in turn. */
public record Sweep(String key, List<String> values) {
  public static final int MAX_RUNS = 10_000;

  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}(\\.\\d{1,15})?|\\.\\d{1,15}");

  public Sweep {
    values = List.copyOf(values);
    if (values.isEmpty() || values.contains("")) {
      throw new IllegalArgumentException("a value is missing");
    }
  }

  /** Reads {@code KEY=A,B,C} or {@code KEY=FROM:TO:STEP}, as given to {@code --sweep}. */
  public static Sweep parse(String text) {
    String[] parts = text.split("=", 2);
    try {
      if (parts.length < 2) {
        throw new IllegalArgumentException("expected NAME=A,B,C or NAME=FROM:TO:STEP");
      }
      return new Sweep(
          parts[0].strip(),
          Stream.of(parts[1].split(",", -1)).flatMap(item -> expand(item).stream()).toList());
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--sweep " + text + ": " + e.getMessage(), e);
    }
  }

  /** The values of {@code FROM:TO:STEP}; anything else stands for itself. */
  public static List<String> expand(String item) {
    String[] parts = item.strip().split(":", -1);
    if (parts.length != 3 || !Stream.of(parts).allMatch(NUMBER.asMatchPredicate())) {
      return List.of(item.strip());
    }
    BigDecimal from = new BigDecimal(parts[0]);
    BigDecimal span = new BigDecimal(parts[1]).subtract(from);
    BigDecimal step = new BigDecimal(parts[2]);
    if (step.signum() <= 0 || span.signum() < 0) {
      throw new IllegalArgumentException("a range FROM:TO:STEP must rise, by a step above 0");
    }
    double steps = span.divide(step, 0, RoundingMode.DOWN).doubleValue();
    if (steps >= MAX_RUNS) {
      throw new IllegalArgumentException("more than the limit of " + MAX_RUNS + " runs");
    }
    return IntStream.rangeClosed(0, (int) steps)
        .mapToObj(
            i ->
                from.add(step.multiply(BigDecimal.valueOf(i))).stripTrailingZeros().toPlainString())
        .toList();
  }

  /** Every combination, the first sweep changing fastest. No sweeps give one empty combination. */
  public static List<Map<String, String>> combinations(List<Sweep> sweeps) {
    if (sweeps.stream().map(Sweep::key).distinct().count() < sweeps.size()) {
      throw new BadInputException("a setting is swept twice");
    }
    if (sweeps.stream().mapToDouble(sweep -> sweep.values.size()).reduce(1, (a, b) -> a * b)
        > MAX_RUNS) {
      throw new BadInputException("the sweeps make more than the limit of " + MAX_RUNS + " runs");
    }
    List<Map<String, String>> combinations = List.of(Map.of());
    for (Sweep sweep : sweeps) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (String value : sweep.values) {
        for (Map<String, String> earlier : combinations) {
          Map<String, String> combination = new LinkedHashMap<>(earlier);
          combination.put(sweep.key, value);
          longer.add(combination);
        }
      }
      combinations = longer;
    }
    return combinations;
  }

  /** False for a sweep that only sets its key. */
  public boolean varies() {
    return values.size() > 1;
  }

  /** This setting's value in a combination, as it was given. */
  public String textIn(Map<String, String> combination) {
    return requireNonNull(combination.get(key));
  }

  /** A value as it stands in a sentence, a legend or on an axis. */
  public static String inWords(String value) {
    return switch (value) {
      case "true" -> "on";
      case "false" -> "off";
      default -> value;
    };
  }

  public boolean isNumeric() {
    return values.stream().allMatch(NUMBER.asMatchPredicate());
  }

  /** This setting's value in a combination, as a number if it is one. */
  public Object valueIn(Map<String, String> combination) {
    String value = textIn(combination);
    return NUMBER.matcher(value).matches() ? new BigDecimal(value) : value;
  }
}
