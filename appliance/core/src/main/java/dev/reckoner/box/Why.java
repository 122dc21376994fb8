package dev.reckoner.box;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.History;
import dev.reckoner.world.Rivalry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Answers "why can't I see it?" for an entity ID or a marking. */
public final class Why {
  private static final int MAX_MATCHES = 20;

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
    int matches = live.size() + gone.size();
    if (matches == 0) {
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
    for (HostFeed host : box.hosts()) {
      lines.add("  " + host.name() + ": " + host.explain(entity, nowNanos));
    }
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
