package dev.reckoner.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every link in the Markdown, and every page that the source names, leads somewhere. */
final class ManualLinksTest {
  private static final Set<String> NOT_OURS = Set.of(".git", "target", "node_modules", "released");
  private static final String LINK = "\\]\\((?![a-z]+:)([^)]+)\\)";
  private static final String PAGE_NAME = "\\b((?:docs|hardware)/[\\w-]+\\.md(?:#[\\w-]+)?)";

  @Test
  void nothingInTheRepositoryIsBroken() throws IOException {
    assertThat(broken(Needs.ROOT, Needs.ROOT)).isEmpty();
  }

  @Test
  void aMissingPageOrHeadingIsFound(@TempDir Path root) throws IOException {
    Files.writeString(
        root.resolve("a.md"),
        """
        ## `[dis_host]` and more
        [good](#dis_host-and-more) [good](a.md) [bad](b.md) [bad](a.md#comment)
        ```
        # comment
        ```
        """);
    String missing = "docs/" + "gone.md";
    Files.writeString(root.resolve("a.c"), "/* See " + missing + ". */");

    assertThat(broken(root, root))
        .containsExactlyInAnyOrder("a.md: b.md", "a.md: a.md#comment", "a.c: " + missing);
  }

  private static List<String> broken(Path root, Path file) throws IOException {
    List<String> broken = new ArrayList<>();
    if (Files.isDirectory(file)) {
      for (File child : file.toFile().listFiles((folder, name) -> !NOT_OURS.contains(name))) {
        broken.addAll(broken(root, child.toPath()));
      }
    } else if (Files.isRegularFile(file)) {
      boolean isPage = file.toString().endsWith(".md");
      List<String> links =
          isPage ? found(LINK, prose(file)) : found(PAGE_NAME, Files.readString(file, ISO_8859_1));
      for (String link : links) {
        if (!leadsSomewhere(isPage ? file : root.resolve("README.md"), link)) {
          broken.add(root.relativize(file) + ": " + link);
        }
      }
    }
    return broken;
  }

  private static boolean leadsSomewhere(Path from, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path to = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
    return Files.exists(to) && (parts.length == 1 || anchors(to).contains(parts[1]));
  }

  /** As GitHub makes them from the headings. */
  private static List<String> anchors(Path page) throws IOException {
    return found("(?m)^#+ (.+)$", prose(page)).stream()
        .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?s)```.*?```", "");
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
