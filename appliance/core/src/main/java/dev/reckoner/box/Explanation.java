package dev.reckoner.box;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.host.HostFeed;
import dev.reckoner.metrics.Tenths;
import dev.reckoner.world.Entity;
import dev.reckoner.world.History;
import dev.reckoner.world.Rivalry;
import java.math.BigDecimal;
import java.util.List;

/**
 * Adds the lines of {@link Why} about one entity or radio. It has no lambda or stream, since the
 * first use of each would cost the box's thread milliseconds.
 */
final class Explanation {
  private static final int MAX_RADIOS = 20;

  private final Box box;
  private final long nowNanos;
  private final List<String> lines;

  Explanation(Box box, long nowNanos, List<String> lines) {
    this.box = box;
    this.nowNanos = nowNanos;
    this.lines = lines;
  }

  /** An entity that has gone since it was found is explained as such. */
  void addEntity(long key) {
    Entity entity = box.world().entities().find(key);
    if (entity == null) {
      addPast(key);
    } else {
      addLive(entity);
    }
  }

  private void addLive(Entity entity) {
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
    String mistakes = box.world().scorekeeper().mistakesOfSender(entity);
    if (!mistakes.isEmpty()) {
      lines.add("  mistakes of its sender: " + mistakes);
    }
    for (HostFeed host : box.hosts()) {
      addVerdict(host, host.explain(entity, nowNanos));
    }
    addIfNoHost();
    addRadiosOf(entity.key());
  }

  void addRadio(long key, int number) {
    Emitter radio =
        number > 0xFFFF
            ? null
            : box.world().emitters().table().find(key, EmitterKind.TRANSMITTER, number);
    if (radio != null) {
      addRadio(radio);
    }
  }

  void addRadiosOf(long key) {
    int radios = 0;
    for (Emitter emitter = box.world().emitters().table().firstOf(key);
        emitter != null;
        emitter = emitter.next()) {
      if (emitter.kind() == EmitterKind.TRANSMITTER && ++radios <= MAX_RADIOS) {
        addRadio(emitter);
      }
    }
    if (radios > MAX_RADIOS) {
      lines.add("Only the first " + MAX_RADIOS + " of its " + radios + " radios are shown.");
    }
  }

  private void addRadio(Emitter radio) {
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
    for (HostFeed host : box.hosts()) {
      addVerdict(host, host.explain(radio, nowNanos));
    }
    addIfNoHost();
  }

  static String radioName(long key, int number) {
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

  private void addVerdict(HostFeed host, String verdict) {
    lines.add("  " + host.name() + ": " + verdict);
  }

  private void addIfNoHost() {
    if (box.hosts().isEmpty()) {
      lines.add("  no host is connected");
    }
  }

  void addPast(long key) {
    History.Entry past = box.world().history().find(key);
    if (past == null) {
      return;
    }
    String fate =
        switch (past.fate()) {
          case DEACTIVATED -> "deactivated by its sender";
          case TIMED_OUT -> "timed out";
          case WRONG_EXERCISE -> "wrong exercise: not in lan.exercises";
          case TABLE_FULL -> "refused: the entity table was full";
          case UPDATE_ONLY -> "only an Entity State Update was heard, which cannot create it";
          case MALFORMED -> "malformed (" + past.defect() + ")";
        };
    lines.add(
        title(past.key(), past.marking())
            + fate
            + ", "
            + ago(past.atNanos())
            + from(past.source()));
    if (box.world().entities().find(key) == null) {
      for (HostFeed host : box.hosts()) {
        addVerdict(host, fate);
      }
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
    return Tenths.ago(nowNanos - nanos);
  }

  private static String from(long source) {
    return ", from " + Endpoint.format(source);
  }
}
