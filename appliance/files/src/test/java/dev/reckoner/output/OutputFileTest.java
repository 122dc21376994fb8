package dev.reckoner.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
final class OutputFileTest {
  @TempDir Path folder;

  @Test
  void aFailureHalfWayKeepsTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("report"), "old");
    assertThatThrownBy(
            () ->
                OutputFile.write(
                    file,
                    out -> {
                      out.write(1);
                      throw new IllegalStateException("half way");
                    }))
        .hasMessage("half way");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("report");
  }

  @Test
  void writesThroughALinkAndKeepsAPrivateFilePrivate() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("latest"), Path.of("report"));
    OutputFile.writeText(link, "old");
    Path file = folder.resolve("report");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

    OutputFile.writeText(link, "new");

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void rootLeavesAUsersFileTheirs() throws IOException {
    Needs.root();
    UserPrincipal user =
        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
    Path file = Files.setOwner(Files.createFile(folder.resolve("report")), user);
    OutputFile.writeText(file, "new");
    assertThat(Files.getOwner(file)).isEqualTo(user);
  }

  @Test
  void takesTheLongestName() {
    Path file = folder.resolve("n".repeat(255));
    OutputFile.writeText(file, "new");
    assertThat(file).hasContent("new");
  }

  @Test
  void errorsNameTheFileThatWasAskedFor() throws IOException {
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThatThrownBy(() -> OutputFile.writeText(loop, ""))
        .hasMessage(loop + ": too many symbolic links");
    Path underAFile = Files.createFile(folder.resolve("plain")).resolve("report");
    assertThatThrownBy(() -> OutputFile.writeText(underAFile, ""))
        .hasMessage(underAFile + ": Not a directory");
  }

  @Test
  void aNewFileDoesNotReplaceOneThatAppearsWhileItIsWritten(@TempDir Path empty) {
    Path taken = empty.resolve("taken");
    assertThatThrownBy(() -> OutputFile.create(taken, out -> Files.writeString(taken, "theirs")))
        .hasMessageContaining("already exists");
    assertThat(taken).hasContent("theirs");
    assertThat(empty.toFile().list()).containsExactly("taken");
  }
}
