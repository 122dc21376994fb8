package dev.reckoner.cli;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.output.Terminal;
import dev.reckoner.report.Glance;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Says on one screen what is wrong with the running box, and how busy it is.")
final class StatusCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Option(names = "--json", description = "Print every figure, as one flat JSON object.")
  private boolean json;

  @Option(names = "--all", description = "List every figure.")
  private boolean all;

  @Override
  public void run() {
    if (json) {
      System.out.println(new String(configOption.ask("status", ""), StandardCharsets.UTF_8));
    } else if (all) {
      list(AdminClient.status(configOption.adminSocket()));
    } else {
      Glance.ask(configOption.adminSocket()).statusScreen().forEach(System.out::println);
    }
  }

  private static void list(Map<String, Object> status) {
    int width = status.keySet().stream().mapToInt(String::length).max().orElse(0);
    status.forEach(
        (key, value) ->
            System.out.println(
                Terminal.oneLine(
                    key
                        + " ".repeat(width + 2 - key.length())
                        + (value instanceof Double number
                            ? BigDecimal.valueOf(number).toPlainString()
                            : value))));
  }
}
