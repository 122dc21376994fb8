package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A box that cannot keep a listener to its interface does not start. */
final class InterfaceTest {
  private static final String NO_EPOLL = "-Dio.netty.transport.noNative=true";

  /** Refuses the option, as Linux before 5.7 does for an ordinary user. */
  private static final String OLD_KERNEL =
      """
      #include <errno.h>
      #include <sys/socket.h>
      #include <sys/syscall.h>
      #include <unistd.h>
      int setsockopt(int fd, int level, int name, const void *value, socklen_t size) {
        if (level == SOL_SOCKET && name == SO_BINDTODEVICE) {
          errno = EPERM;
          return -1;
        }
        return syscall(SYS_setsockopt, fd, level, name, value, size);
      }
      """;

  @TempDir Path folder;
  private Machine machine;

  static List<String> tiedListeners() {
    return List.of(
        "frames = { interface = 'eth1', listen = '203.0.113.1:3100' }",
        "frames.listen = '203.0.113.1:3100'",
        "lan = { interface = 'eth1', listen = '239.1.2.3:3000' }",
        "lan.interface = 'unplugged'",
        "dis_host = [{ name = 'a', listen = '203.0.113.1:3001', send_to = '203.0.113.2:3000' }]");
  }

  @BeforeEach
  void buildMachine() throws IOException {
    machine = new Machine();
    machine.cable("eth1", machine, "unplugged");
    machine.bringUp("eth1", "203.0.113.1");
  }

  @AfterEach
  void removeMachine() {
    if (machine != null) {
      machine.close();
    }
  }

  @ParameterizedTest
  @MethodSource("tiedListeners")
  void withoutEpoll(String settings) throws IOException {
    assertThat(refusal(box(settings, NO_EPOLL))).contains("epoll did not load", "noNative");
  }

  @ParameterizedTest
  @MethodSource("tiedListeners")
  void whereTheKernelRefuses(String settings) throws IOException {
    Path library = folder.resolve("old-kernel.so");
    Path source = Files.writeString(folder.resolve("old-kernel.c"), OLD_KERNEL);
    Shell.run(Needs.program("gcc"), "-Wall", "-Werror", "-shared", "-fPIC", "-o", library, source);
    ProcessBuilder box = box(settings);
    box.environment().put("LD_PRELOAD", library.toString());

    assertThat(refusal(box)).contains("refused SO_BINDTODEVICE", "not permitted");
  }

  @Test
  void aBoxWithNoTiedListenerNeedsNoEpoll() throws IOException {
    assertThat(machine.start(box("", NO_EPOLL)).awaitLine(" ready: ")).contains("(NIO, ");
  }

  @Test
  void otherSystemsTakeAnAddressOrAGroupsInterfaceOnly() throws IOException {
    String otherSystem = "-Dos.name=FreeBSD";
    assertThat(refusal(box("lan.interface = 'eth1'", NO_EPOLL, otherSystem)))
        .contains("remove `interface`");
    String allowed =
        "frames.listen = '203.0.113.1:3100'\nlan = { interface = 'eth1', listen = '239.1.2.3:3000' }";
    machine.start(box(allowed, NO_EPOLL, otherSystem)).awaitLine(" ready: ");
  }

  private ProcessBuilder box(String settings, String... jvmOptions) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("box.toml"),
            "admin.socket = '" + folder.resolve("admin") + "'\n" + settings);
    return Jvm.command(
        Jvm.boxOptions(List.of(jvmOptions)), Reckoner.class, "run", "-c", config.toString());
  }

  private String refusal(ProcessBuilder command) throws IOException {
    Running box = machine.start(command);
    Running.eventually().until(() -> !box.lines().isEmpty());
    assertThat(box.lines().get(0)).contains("box.toml", "cannot listen on");
    assertThat(box.process().onExit().join().exitValue()).isEqualTo(1);
    assertThat(box.lines()).hasSize(1);
    return box.lines().get(0);
  }
}
