package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.frame.Shot;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A small program round one of the clients, which obeys one command a line and ends each reply with
 * a line that holds a full stop. If the client reports an error or refuses a value, the reply is
 * {@code error} and the client's own words, on one line.
 *
 * <p>Words are parted by one space, and a command that needs no argument is given a dash. EX is an
 * exercise, ID is {@code site:application:entity}, TYPE is seven numbers with colons, and XYZ is
 * three numbers with commas. A real number is read as decimal, {@code nan} or {@code inf}. It is
 * printed, where a reply has {@code #name}, as the 16 hex digits of its f64.
 *
 * <pre>
 * connect PORT [whole] [rates] [reconnect] [name=TEXT]
 *     Closes the last client, and connects a new one to 127.0.0.1. What is not named keeps the
 *     client's default; "whole" turns compact poses off. No reply.
 * next MILLISECONDS
 *     No reply if no frame came. Otherwise "frame REQUEST TIME_NS ENTITIES", then the lines
 *     "removed EX ID REASON", "pdu HEX" and "entity ...", as in {@link #linesOf}.
 * request MICROSECONDS
 *     The request's number, even while disconnected with reconnect on.
 * send HEX
 *     No reply; or "unsent" while disconnected with reconnect on.
 * sleeps FRAMES
 *     Waits for that many frames, and replies with how often the thread slept meanwhile.
 *
 * connected -
 *     "1" or "0".
 * news -
 *     More about the last frame returned: "sequence N", then "described EX ID" for each new or
 *     changed entity, in any order, then one line for each shot, in order:
 *     "shot KIND EX FIRER_ID TARGET_ID MUNITION_ID EVENT RESULT TYPE WARHEAD FUSE QUANTITY RATE
 *     #x #y #z #vx #vy #vz #range", where KIND is 2 for a Fire and 3 for a Detonation.
 * find EX ID
 * marked TEXT
 *     "found EX ID". These two and the next three have no reply if there is no such entity.
 * named EX ID
 *     "named DAMAGE #turret_azimuth #gun_elevation". DAMAGE is none, slight, moderate or destroyed,
 *     and an angle is "none" if the entity lacks that part.
 * rates EX ID
 *     "rates #age #wx #wy #wz #ax #ay #az". It is asked only of a client with rates on.
 * contact EX ID OWN_POSITION_XYZ OWN_VELOCITY_XYZ
 *     "contact #range #bearing #elevation #closure".
 *
 * publish ID POSITION_XYZ [KEY=VALUE]...
 *     Keys of the pose: exercise, time_ns, parts (as in 4107:0.5,4429:0.1), and the XYZs
 *     orientation, velocity, acceleration and angular_velocity.
 *     Keys of the description: force, appearance, capabilities, type, alternative_type, marking,
 *     algorithm, dis_version, threshold_m, threshold_deg and heartbeat_s. One of these that is left
 *     out stays as it was for that entity.
 * end ID [exercise=EX]
 * fire FIRER_ID TARGET_ID POSITION_XYZ [KEY=VALUE]...
 *     The event's number. Keys: exercise, velocity, type, munition (an ID), warhead, fuse,
 *     quantity, rate and range_m. A target of 0:0:0 is none.
 * detonate FIRER_ID TARGET_ID POSITION_XYZ event=N result=N [KEY=VALUE]...
 *     The other keys are those of "fire", less range_m.
 *
 * The last four reply "unsent" while disconnected with reconnect on. Otherwise only "fire" has a
 * reply. A key that was never given keeps the client's default.
 * </pre>
 */
final class Probe implements AutoCloseable {
  static final Path CLIENTS = Needs.ROOT.resolve("host-sim/clients");
  private static final Path PROBES = Needs.ROOT.resolve("deploy/system-tests/src/test/clients");
  private static final String STRICT =
      "-g -O1 -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -fsanitize=address,undefined -fno-sanitize-recover=all";
  private static final Pattern REAL = Pattern.compile(" ([0-9a-f]{16})\\b");
  private static final Set<Path> BUILT = new HashSet<>();

  enum Language {
    C,
    CPP,
    PYTHON,
    JAVA;

    /**
     * The command for NAME.c, NAME.py or Name.java in the folder, built first if need be. A C or
     * Python client in the same folder is taken in place of the current one.
     */
    ProcessBuilder command(Path folder, String name, String... arguments)
        throws IOException, InterruptedException {
      List<String> command =
          new ArrayList<>(
              switch (this) {
                case C -> List.of(build(folder, name, "gcc", "-std=c99"));
                case CPP ->
                    List.of(build(folder, name, "g++", "-x c++ -std=c++11 -Wold-style-cast"));
                case PYTHON ->
                    List.of(
                        Needs.program("python3"),
                        "-B",
                        "-X",
                        "dev",
                        "-W",
                        "error",
                        folder.resolve(name + ".py").toString());
                case JAVA -> javaCommand(folder, name);
              });
      command.addAll(List.of(arguments));
      ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
      builder.environment().put("PYTHONPATH", CLIENTS.toString());
      // On arm64 the search for leaks takes seconds at each exit, so only one test asks for it.
      builder.environment().put("ASAN_OPTIONS", "detect_leaks=0");
      return builder;
    }
  }

  private final Process process;
  private final BufferedReader replies;
  private final Writer commands;

  Probe(Language language) throws IOException, InterruptedException {
    this(language, false);
  }

  Probe(Language language, boolean findLeaks) throws IOException, InterruptedException {
    this(language.command(PROBES, "probe"), findLeaks);
  }

  /** Starts any program that takes the probes' commands. */
  Probe(ProcessBuilder command, boolean findLeaks) throws IOException {
    if (findLeaks) {
      command.environment().remove("ASAN_OPTIONS");
    }
    process = command.start();
    replies = process.inputReader(StandardCharsets.UTF_8);
    commands = process.outputWriter(StandardCharsets.UTF_8);
  }

  private static List<String> javaCommand(Path folder, String name) {
    List<String> command =
        Jvm.command(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), ClientProbe.class)
            .command();
    if (!folder.equals(PROBES)) {
      String file = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + ".java";
      command.set(command.size() - 1, folder.resolve(file).toString());
    }
    return command;
  }

  private static String build(Path folder, String name, String compiler, String options)
      throws IOException, InterruptedException {
    Path program =
        Needs.ROOT
            .resolve("deploy/system-tests/target")
            .resolve(folder.getParent().getFileName() + "-" + name + "-" + compiler);
    if (!BUILT.contains(program)) {
      Needs.that(System.getProperty("os.name").equals("Linux"), "Linux");
      List<String> command = new ArrayList<>(List.of(Needs.program(compiler)));
      command.addAll(List.of((options + " " + STRICT).split(" ")));
      command.addAll(
          List.of(
              "-I" + CLIENTS,
              folder.resolve(name + ".c").toString(),
              "-o",
              program.toString(),
              "-lm"));
      assertThat(outputOf(new ProcessBuilder(command).redirectErrorStream(true).start(), 0))
          .isEmpty();
      BUILT.add(program);
    }
    return program.toString();
  }

  /** All that a process prints, once it has ended with the given code. */
  static String outputOf(Process process, int exit) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(exit);
    return output;
  }

  List<String> ask(String command, Object argument) throws IOException {
    commands.write(command + " " + argument + "\n");
    commands.flush();
    List<String> lines = new ArrayList<>();
    for (String line = replies.readLine(); !".".equals(line); line = replies.readLine()) {
      assertThat(line).as("the probe ended after %s", lines).isNotNull();
      lines.add(line);
    }
    return lines;
  }

  /** Gives a command that must have no reply. */
  void tell(String command, Object argument) throws IOException {
    assertThat(ask(command, argument)).as("%s %s", command, argument).isEmpty();
  }

  /** The only line of the reply. */
  String line(String command, Object argument) throws IOException {
    List<String> reply = ask(command, argument);
    assertThat(reply).as("%s %s", command, argument).hasSize(1);
    return reply.get(0);
  }

  List<String> next() throws IOException {
    return ask("next", 20_000);
  }

  /** What follows this first word, in each line that has it. */
  static List<String> after(String word, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(word + " "))
        .map(line -> line.substring(word.length() + 1))
        .toList();
  }

  /** The real numbers in a line. */
  static double[] reals(String line) {
    return REAL.matcher(line)
        .results()
        .mapToDouble(real -> Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(real.group(1))))
        .toArray();
  }

  static String withoutReals(String line) {
    return REAL.matcher(line).replaceAll("");
  }

  static long timeNanos(List<String> frame) {
    assertThat(frame).first().asString().startsWith("frame ");
    return Long.parseLong(frame.get(0).split(" ", -1)[2]);
  }

  /** Waits for a frame with a line that starts so. */
  List<String> frameWith(String start) throws IOException {
    while (true) {
      List<String> frame = next();
      assertThat(frame).first().asString().startsWith("frame");
      if (frame.stream().anyMatch(line -> line.startsWith(start))) {
        return frame;
      }
    }
  }

  /** The lines that a probe prints for this picture, sorted. */
  static List<String> linesOf(Picture picture) {
    return unsortedLinesOf(picture).stream().sorted().toList();
  }

  static List<String> unsortedLinesOf(Picture picture) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "frame " + picture.requestNumber() + " " + picture.timeNanos() + " " + picture.size());
    picture
        .removed()
        .forEach(gone -> lines.add("removed " + name(gone.key()) + " " + gone.reason().code()));
    picture.pdus().forEach(pdu -> lines.add("pdu " + HexFormat.of().formatHex(pdu)));
    picture.forEach(entity -> lines.add(lineOf(entity)));
    return lines;
  }

  private static String lineOf(HostEntity e) {
    return Stream.of(
                "entity",
                name(e.key),
                e.marking().replaceAll("\\\\x[0-9a-f]{2}", "?"),
                e.force,
                Integer.toUnsignedString(e.appearance),
                Integer.toUnsignedString(e.capabilities),
                e.held ? 1 : 0,
                EntityType.format(e.type),
                EntityType.format(e.alternativeType))
            .map(Object::toString)
            .collect(Collectors.joining(" "))
        + bits(e.x, e.y, e.z, e.vx, e.vy, e.vz, e.psi, e.theta, e.phi)
        + e.parts.stream()
            .map(
                part ->
                    " "
                        + part.type
                        + ":"
                        + HexFormat.of().formatHex(part.record)
                        + bits(part.value))
            .collect(Collectors.joining());
  }

  static String lineOf(Shot s) {
    return "shot %s %s %s %s %s %s %s %s %s %s %s"
            .formatted(
                s.isDetonation() ? 3 : 2,
                name(s.firer()),
                EntityKey.format(s.target()),
                EntityKey.format(s.munition()),
                s.event(),
                s.result(),
                EntityType.format(s.munitionType()),
                s.warhead(),
                s.fuse(),
                s.quantity(),
                s.rate())
        + bits(s.x(), s.y(), s.z(), s.vx(), s.vy(), s.vz(), s.rangeM());
  }

  static String name(long key) {
    return EntityKey.exercise(key) + " " + EntityKey.format(key);
  }

  static String bits(double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> " " + HexFormat.of().toHexDigits(Double.doubleToRawLongBits(value)))
        .collect(Collectors.joining());
  }

  /** Ends the program as a crash would. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Fails if the probe leaked, or left a warning. */
  @Override
  public void close() throws IOException {
    commands.close();
    assertThat(replies.lines()).isEmpty();
    assertThat(process.onExit().join().exitValue()).isZero();
  }
}
