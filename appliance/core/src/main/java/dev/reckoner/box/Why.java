package dev.reckoner.box;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.emitters.EmitterTable;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.History;
import dev.reckoner.world.Rivalry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Answers "why can't I see it?" for an entity ID or a marking, and "hear it?" for a radio. */
public final class Why {
  private static final int MAX_MATCHES = 20;

  /** An ID, and then a radio's number. */
  private static final Pattern RADIO = Pattern.compile("(.*):(\\d{1,5})");

  private final Box box;
  private final long nowNanos;
  private final List<String> lines = new ArrayList<>();

  private Why(Box box, long nowNanos) {
    this.box = box;
    this.nowNanos = nowNanos;
  }

  /** Lines for the operator, about every exercise in which the entity is or was. */
  public static List<String> explain(Box box, String idOrMarking, long nowNanos) {
    Why why = new Why(box, nowNanos);
    Matcher radio = RADIO.matcher(idOrMarking.strip());
    if (radio.matches() && EntityKey.isId(radio.group(1))) {
      why.explainRadio(EntityKey.parseId(radio.group(1)), Integer.parseInt(radio.group(2)));
      return why.lines;
    }
    EntityName wanted = EntityName.of(idOrMarking);
    EntityTable table = box.world().entities();
    List<Entity> live = wanted.live(table, nowNanos).limit(MAX_MATCHES).toList();
    live.forEach(why::explainLive);
    List<History.Entry> gone =
        wanted
            .past(box.world().history())
            .filter(past -> isNews(past, table))
            .limit(MAX_MATCHES - live.size())
            .toList();
    gone.forEach(past -> why.explainPast(past, table.find(past.key()) != null));
    if (wanted.id() != EntityKey.NONE) {
      inEachExercise(wanted.id())
          .filter(key -> table.find(key) == null)
          .forEach(why::explainRadiosOf);
    }
    int matches = live.size() + gone.size();
    if (why.lines.isEmpty()) {
      why.lines.add(wanted.text() + ": never heard");
    } else if (matches == MAX_MATCHES) {
      why.lines.add("Only the first " + MAX_MATCHES + " matches are shown.");
    }
    return why.lines;
  }

  private void explainLive(Entity entity) {
    lines.add(
        title(entity.key(), entity.marking())
            + (entity.isHeld()
                ? "held by a Stop/Freeze since " + ago(entity.holdChangedAtNanos())
                : "live")
            + ", last heard "
            + ago(entity.heardAtNanos())
            + from(entity.source()));
    Rivalry conflict = entity.conflict(nowNanos);
    if (conflict != null) {
      lines.add(
          "  ID conflict: "
              + Endpoint.format(conflict.otherSource())
              + " also keeps sending it"
              + (conflict.otherMarking().isBlank()
                  ? ""
                  : ", as \"" + conflict.otherMarking() + "\""));
    }
    explainHosts(host -> host.explain(entity, nowNanos));
    explainRadiosOf(entity.key());
  }

  private static LongStream inEachExercise(long id) {
    return IntStream.range(0, 256).mapToLong(exercise -> EntityKey.inExercise(exercise, id));
  }

  private void explainRadio(long id, int number) {
    EmitterTable table = box.world().emitters().table();
    if (number <= 0xFFFF) {
      inEachExercise(id)
          .mapToObj(key -> table.find(key, EmitterKind.TRANSMITTER, number))
          .filter(Objects::nonNull)
          .forEach(this::explainRadio);
    }
    if (lines.isEmpty()) {
      lines.add(
          radioName(id, number)
              + ": no Transmitter is known, so its Signals pass every radio filter");
    }
  }

  private void explainRadiosOf(long key) {
    List<Emitter> radios =
        Stream.iterate(box.world().emitters().table().firstOf(key), Objects::nonNull, Emitter::next)
            .filter(emitter -> emitter.kind() == EmitterKind.TRANSMITTER)
            .toList();
    radios.stream().limit(MAX_MATCHES).forEach(this::explainRadio);
    if (radios.size() > MAX_MATCHES) {
      lines.add(
          "Only the first " + MAX_MATCHES + " of its " + radios.size() + " radios are shown.");
    }
  }

  private void explainRadio(Emitter radio) {
    lines.add(
        radioName(radio.owner(), radio.number())
            + " in exercise "
            + EntityKey.exercise(radio.owner())
            + ": "
            + tuning(radio.pdu())
            + (radio.isHeld() ? ", held by a Stop/Freeze" : "")
            + ", last heard "
            + ago(radio.heardAtNanos())
            + from(radio.source()));
    explainHosts(host -> host.explain(radio, nowNanos));
  }

  private static String radioName(long key, int number) {
    return "radio " + EntityKey.format(key) + ":" + number;
  }

  private static String tuning(byte[] transmitter) {
    long hz = TransmitterPdu.frequencyHz(transmitter, 0);
    String state =
        switch (TransmitterPdu.state(transmitter, 0)) {
          case TransmitterPdu.OFF -> "off";
          case TransmitterPdu.TRANSMITTING -> "transmitting";
          default -> "on";
        };
    return state
        + (TransmitterPdu.isIntercom(transmitter, 0)
            ? ", intercom channel " + hz
            : ", " + BigDecimal.valueOf(hz, 6).stripTrailingZeros().toPlainString() + " MHz")
        + (TransmitterPdu.hops(transmitter, 0) ? ", hopping" : "");
  }

  private void explainHosts(Function<HostFeed, String> verdict) {
    box.hosts().forEach(host -> lines.add("  " + host.name() + ": " + verdict.apply(host)));
    if (box.hosts().isEmpty()) {
      lines.add("  no host is connected");
    }
  }

  /** News that is older than the live entity's says nothing. */
  private static boolean isNews(History.Entry past, EntityTable table) {
    Entity live = table.find(past.key());
    return live == null || live.heardAtNanos() < past.atNanos();
  }

  private void explainPast(History.Entry past, boolean isLive) {
    String fate =
        switch (past.fate()) {
          case DEACTIVATED -> "deactivated by its sender";
          case TIMED_OUT -> "timed out";
          case WRONG_EXERCISE -> "wrong exercise: not in lan.exercises";
          case TABLE_FULL -> "refused: the entity table was full";
          case UPDATE_ONLY -> "only an Entity State Update was heard, which cannot create it";
          case MALFORMED -> "malformed (" + requireNonNull(past.defect()).words() + ")";
        };
    lines.add(
        title(past.key(), past.marking())
            + fate
            + ", "
            + ago(past.atNanos())
            + from(past.source()));
    if (!isLive) {
      box.hosts().forEach(host -> lines.add("  " + host.name() + ": " + fate));
    }
  }

  private static String title(long key, String marking) {
    return EntityKey.format(key)
        + (marking.isBlank() ? "" : " \"" + marking + "\"")
        + " in exercise "
        + EntityKey.exercise(key)
        + ": ";
  }

  private String ago(long nanos) {
    return String.format(Locale.ROOT, "%.1f s ago", Nanos.toSeconds(nowNanos - nanos));
  }

  private static String from(long source) {
    return ", from " + Endpoint.format(source);
  }
}
