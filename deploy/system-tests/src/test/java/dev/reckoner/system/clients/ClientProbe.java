package dev.reckoner.system.clients;

import static dev.reckoner.system.clients.Probe.bits;
import static dev.reckoner.system.clients.Probe.name;
import static java.util.Objects.requireNonNull;

import dev.reckoner.client.ClientOptions;
import dev.reckoner.client.Contact;
import dev.reckoner.client.FrameClient;
import dev.reckoner.client.OwnEntity;
import dev.reckoner.client.OwnShot;
import dev.reckoner.client.Viewpoint;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Obeys the commands that {@link Probe} lists, with the Java client. */
final class ClientProbe {
  private interface Triple {
    void set(double x, double y, double z);
  }

  private final Map<Long, OwnEntity> published = new HashMap<>();
  private @Nullable FrameClient client;

  public static void main(String[] arguments) {
    ClientProbe probe = new ClientProbe();
    for (Scanner in = new Scanner(System.in, StandardCharsets.UTF_8); in.hasNextLine(); ) {
      List<String> words = List.of(in.nextLine().split(" "));
      List<String> reply = new ArrayList<>();
      try {
        reply.addAll(probe.obey(words.get(0), words.subList(1, words.size())));
      } catch (IOException | IllegalArgumentException e) {
        reply.add("error " + e.getMessage());
      }
      reply.add(".");
      System.out.println(String.join("\n", reply));
    }
    probe.close();
  }

  private void close() {
    if (client != null) {
      client.close();
    }
  }

  private FrameClient box() {
    return requireNonNull(client);
  }

  private List<String> obey(String command, List<String> words) throws IOException {
    String first = words.get(0);
    return switch (command) {
      case "connect" -> connect(words);
      case "next" ->
          box().poll(Long.parseLong(first) * Nanos.MILLISECOND)
              ? Probe.unsortedLinesOf(box().picture())
              : List.of();
      case "request" -> List.of("" + box().request(Duration.ofNanos(Long.parseLong(first) * 1000)));
      case "send" -> sent(box().trySend(HexFormat.of().parseHex(first)));
      case "sleeps" -> List.of("" + sleepsOver(Integer.parseInt(first)));
      case "connected" -> List.of(box().isConnected() ? "1" : "0");
      case "news" -> news(box().picture());
      case "marked" ->
          box().picture().findMarked(first).map(e -> "found " + name(e.key)).stream().toList();
      case "publish" -> publish(words);
      case "end" -> sent(box().end(own(words)));
      case "fire" -> {
        int event = box().fire(shot(words));
        yield List.of(event == 0 ? "unsent" : "" + event);
      }
      case "detonate" ->
          sent(box().detonate(shot(words), number(words, "event"), number(words, "result")));
      default ->
          box().picture().find(Integer.parseInt(first), words.get(1)).stream()
              .map(entity -> about(entity, command, words))
              .toList();
    };
  }

  private List<String> connect(List<String> words) throws IOException {
    close();
    published.clear();
    client =
        FrameClient.connect(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(words.get(0))),
            new ClientOptions(
                !words.contains("whole"),
                words.contains("rates"),
                words.contains("reconnect"),
                keys(words).getOrDefault("name", ClientOptions.DEFAULT.name())));
    return List.of();
  }

  private static List<String> sent(boolean went) {
    return went ? List.of() : List.of("unsent");
  }

  private long sleepsOver(int frames) throws IOException {
    long before = sleeps();
    for (int frame = 0; frame < frames; frame++) {
      box().next();
    }
    return sleeps() - before;
  }

  private static long sleeps() throws IOException {
    return Long.parseLong(
        Files.readString(Path.of("/proc/thread-self/status"))
            .replaceFirst("(?s).*\nvoluntary_ctxt_switches:\\s+(\\d+).*", "$1"));
  }

  private static List<String> news(Picture picture) {
    List<String> lines = new ArrayList<>(List.of("sequence " + picture.sequence()));
    picture.described().forEach(entity -> lines.add("described " + name(entity.key)));
    picture.shots().forEach(shot -> lines.add(Probe.lineOf(shot)));
    return lines;
  }

  private String about(HostEntity e, String command, List<String> words) {
    return switch (command) {
      case "find" -> "found " + name(e.key);
      case "named" ->
          "named "
              + e.damage().name().toLowerCase(Locale.ROOT)
              + angle(e.turretAzimuth())
              + angle(e.gunElevation());
      case "rates" -> "rates" + bits(e.ageS, e.p, e.q, e.r, e.ax, e.ay, e.az);
      case "contact" -> {
        double[] own = reals(words.get(2) + "," + words.get(3));
        Contact seen =
            new Viewpoint(
                    box().picture().coordinates(), own[0], own[1], own[2], own[3], own[4], own[5])
                .contact(e);
        yield "contact"
            + bits(seen.rangeM(), seen.bearingRad(), seen.elevationRad(), seen.closureMPerS());
      }
      default -> throw new IllegalStateException(command);
    };
  }

  private static String angle(OptionalDouble radians) {
    return radians.isPresent() ? bits(radians.getAsDouble()) : " none";
  }

  private OwnEntity own(List<String> words) {
    return published.computeIfAbsent(ownKey(words), OwnEntity::new);
  }

  private static long ownKey(List<String> words) {
    return EntityKey.inExercise(number(words, "exercise"), EntityKey.parseId(words.get(0)));
  }

  private List<String> publish(List<String> words) throws IOException {
    OwnEntity own = own(words);
    give(words.get(1), own::position);
    keys(words).forEach((key, value) -> set(own, key, value));
    String time = keys(words).get("time_ns");
    return sent(time == null ? box().publish(own) : box().publish(own, Long.parseLong(time)));
  }

  private static void set(OwnEntity own, String key, String value) {
    switch (key) {
      case "orientation" -> give(value, own::orientation);
      case "velocity" -> give(value, own::velocity);
      case "acceleration" -> give(value, own::acceleration);
      case "angular_velocity" -> give(value, own::angularVelocity);
      case "parts" -> {
        double[] parts = reals(value.replace(':', ','));
        for (int i = 0; i < parts.length; i += 2) {
          own.part((int) parts[i], parts[i + 1]);
        }
      }
      case "force" -> own.force(Integer.parseInt(value));
      case "appearance" -> own.appearance(Integer.parseUnsignedInt(value));
      case "capabilities" -> own.capabilities(Integer.parseUnsignedInt(value));
      case "type" -> own.type(value);
      case "alternative_type" -> own.alternativeType(value);
      case "marking" -> own.marking(value);
      case "algorithm" ->
          Stream.of(Algorithm.values())
              .filter(algorithm -> algorithm.number() == Integer.parseInt(value))
              .forEach(own::algorithm);
      case "dis_version" -> own.disVersion(Integer.parseInt(value));
      case "threshold_m" -> own.thresholdM(reals(value)[0]);
      case "threshold_deg" -> own.thresholdDegrees(reals(value)[0]);
      case "heartbeat_s" -> own.heartbeatS(reals(value)[0]);
      default -> {}
    }
  }

  private static OwnShot shot(List<String> words) {
    OwnShot shot = new OwnShot(ownKey(words)).target(EntityKey.parseId(words.get(1)));
    give(words.get(2), shot::position);
    keys(words).forEach((key, value) -> set(shot, key, value));
    return shot;
  }

  private static void set(OwnShot shot, String key, String value) {
    switch (key) {
      case "velocity" -> give(value, shot::velocity);
      case "type" -> shot.type(value);
      case "munition" -> shot.munition(EntityKey.parseId(value));
      case "warhead" -> shot.warhead(Integer.parseInt(value));
      case "fuse" -> shot.fuse(Integer.parseInt(value));
      case "quantity" -> shot.quantity(Integer.parseInt(value));
      case "rate" -> shot.rate(Integer.parseInt(value));
      case "range_m" -> shot.rangeM(reals(value)[0]);
      default -> {}
    }
  }

  private static Map<String, String> keys(List<String> words) {
    return words.stream()
        .map(word -> word.split("=", 2))
        .filter(pair -> pair.length == 2)
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  private static int number(List<String> words, String key) {
    return Integer.parseInt(keys(words).getOrDefault(key, "0"));
  }

  private static void give(String xyz, Triple setter) {
    double[] values = reals(xyz);
    setter.set(values[0], values[1], values[2]);
  }

  private static double[] reals(String list) {
    return Stream.of(list.replace("nan", "NaN").replace("inf", "Infinity").split(","))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
