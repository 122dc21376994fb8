package dev.reckoner.cli;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.doctor.Doctor;
import dev.reckoner.doctor.Finding;
import dev.reckoner.output.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description =
        "Checks this machine for running a box, and says how to fix what is wrong. Exits with 1 if it finds a problem.")
final class DoctorCommand implements Callable<Integer> {
  private static final Path INSTALLED = Path.of("/etc/reckoner/reckoner.toml");

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "The box's TOML file. Default: /etc/reckoner/reckoner.toml, if it exists.")
  private @Nullable Path file;

  @Option(names = "--json", description = "Print one JSON object for each check.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    List<Finding> findings =
        Doctor.examine(file == null && Files.exists(INSTALLED) ? INSTALLED : file);
    for (Finding finding : findings) {
      String level = finding.level().name().toLowerCase(Locale.ROOT);
      if (json) {
        System.out.println(
            JSON.std
                .composeString()
                .startObject()
                .put("check", finding.check())
                .put("level", level)
                .put("detail", finding.detail())
                .put("fix", finding.fix())
                .end()
                .finish());
        continue;
      }
      print(level, finding.check(), finding.detail());
      if (!finding.fix().isEmpty()) {
        print("", "", "fix: " + finding.fix());
      }
    }
    return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.PROBLEM) ? 1 : 0;
  }

  private static void print(String level, String check, String text) {
    System.out.printf("%-8s %-11s %s%n", level, check, Terminal.oneLine(text));
  }
}
