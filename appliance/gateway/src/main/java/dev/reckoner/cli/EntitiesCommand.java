package dev.reckoner.cli;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.box.ListedEntity;
import dev.reckoner.output.Terminal;
import dev.reckoner.report.EntityReport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "entities",
    description = "Lists the live entities: where they are, who sends them and who gets them.")
final class EntitiesCommand implements Callable<Integer> {
  @Mixin private ConfigOption configOption;

  @Parameters(
      paramLabel = "PATTERN",
      arity = "0..1",
      description =
          "An ID or a marking, in any letter case, with * for any characters. Quote it, as in 'viper*' or '1:2:*'.")
  private String pattern = "";

  @Option(names = "--json", description = "Print one JSON object for each entity, one to a line.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    List<ListedEntity> entities = AdminClient.entities(configOption.adminSocket(), pattern);
    if (json) {
      EntityReport.writeJson(entities, System.out);
    } else if (entities.isEmpty()) {
      System.out.println(
          pattern.isBlank()
              ? "No entity is live."
              : Terminal.oneLine("No live entity matches " + pattern.strip() + "."));
    } else {
      System.out.writeBytes(EntityReport.text(entities).getBytes(StandardCharsets.UTF_8));
    }
    return 0;
  }
}
