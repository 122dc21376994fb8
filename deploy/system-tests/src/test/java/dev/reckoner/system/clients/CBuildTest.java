package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which users build with the C header. */
@Timeout(300)
final class CBuildTest {
  private static final String WARNINGS = "-Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow";

  @TempDir Path folder;

  /** Runs an installed program, which must succeed, and returns what it printed. */
  static String run(String program, Object... arguments) throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(Needs.program(program)).redirectErrorStream(true);
    Stream.of(arguments).map(String::valueOf).forEach(command.command()::add);
    return Probe.outputOf(command.start(), 0);
  }

  /** Builds the source as a user would, with nothing to link. */
  private String compile(String command, String source) throws IOException, InterruptedException {
    Path program = folder.resolve("host");
    Path file = Files.writeString(folder.resolve("host.c"), source);
    List<String> words = List.of((command + " " + WARNINGS).split(" "));
    run(
        words.get(0),
        Stream.concat(words.stream().skip(1), Stream.of("-I" + Probe.CLIENTS, file, "-o", program))
            .toArray());
    return program.toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cc -O2", "gcc -O0 -std=c99", "g++ -O2 -std=c++11"})
  void aReleasedHostStillBuildsWithNothingToLink(String command) throws Exception {
    String released =
        Files.readString(
            Needs.ROOT.resolve("deploy/system-tests/src/test/resources/released/clients/probe.c"));
    // <math.h> would take this name.
    String program = compile(command, released + "typedef int round;\n");
    try (Probe probe = new Probe(new ProcessBuilder(program), false);
        MockBox box = MockBox.of(probe)) {
      box.send(new MadeFrame().add(0, 7).flying(0, 0), 0);
      probe.next();
      box.send(new MadeFrame(), Nanos.SECOND);
      assertThat(Probe.reals(probe.next().get(1))).startsWith(100, 0, 0, 100, 0, 0);
    }
  }

  @Test
  void withoutSocketsItIncludesNoneOfTheirHeaders() throws Exception {
    String program =
        compile(
            "gcc -std=c99",
            """
            #define RECKONER_NO_SOCKETS
            #include "reckoner.h"
            typedef int socket, close, poll;
            int main(void) {
              static reckoner_picture picture;
              return strcmp(reckoner_apply(&picture, "", 0), "bad frame: cut short");
            }
            """);
    assertThat(Probe.outputOf(new ProcessBuilder(program).start(), 0)).isEmpty();
  }

  @Test
  void theCockpitIsShortAndFliesWhenBuiltThroughTheCmakeTarget() throws Exception {
    assertThat(Files.readAllLines(Probe.CLIENTS.resolve("cockpit.c"))).hasSizeLessThan(80);
    Files.copy(Probe.CLIENTS.resolve("cockpit.c"), folder.resolve("main.c"));
    Files.writeString(
        folder.resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.13)
        project(my_host C)
        add_subdirectory("${CLIENTS}" reckoner)
        add_executable(my_host main.c)
        target_link_libraries(my_host PRIVATE reckoner::client)
        """);
    Needs.program("make");
    Path build = folder.resolve("build");
    run(
        "cmake",
        "-Werror=dev",
        "-S" + folder,
        "-B" + build,
        "-DCLIENTS=" + Probe.CLIENTS,
        "-DCMAKE_C_FLAGS=" + WARNINGS);
    run("cmake", "--build", build);
    Cockpits.assertFliesAndSeesItsAttackerInEveryKindOfAxes(
        List.of(build.resolve("my_host").toString()));
  }

  @Test
  void theExamplesBuildForWindows() throws Exception {
    Needs.program("make");
    run(
        "cmake",
        "-S" + Probe.CLIENTS,
        "-B" + folder,
        "-DCMAKE_SYSTEM_NAME=Windows",
        "-DCMAKE_C_COMPILER=" + Needs.program("x86_64-w64-mingw32-gcc"),
        "-DCMAKE_C_FLAGS=-O2 " + WARNINGS);
    run("cmake", "--build", folder);
    for (String name : List.of("example.exe", "cockpit.exe")) {
      assertThat(Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1))
          .startsWith("MZ")
          .contains("WSAPoll");
    }
  }

  @Test
  void cppcheckFindsNothing() throws Exception {
    assertThat(
            run(
                "cppcheck",
                "--quiet",
                "--std=c99",
                "--enable=warning,style,performance,portability",
                "-D__GNUC__",
                "-I" + Probe.CLIENTS,
                Probe.CLIENTS,
                Needs.ROOT.resolve("deploy/system-tests/src/test/clients")))
        .isEmpty();
  }
}
