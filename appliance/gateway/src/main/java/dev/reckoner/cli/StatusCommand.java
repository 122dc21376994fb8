package dev.reckoner.cli;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.output.Terminal;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows the running box's figures.")
final class StatusCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Option(names = "--json", description = "Print one flat JSON object.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      System.out.println(new String(configOption.ask("status", ""), StandardCharsets.UTF_8));
      return;
    }
    Map<String, Object> status = AdminClient.status(configOption.adminSocket());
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
