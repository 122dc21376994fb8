package dev.reckoner.telemetry;

import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.metrics.Note;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.record.RecordFigure;
import dev.reckoner.runtime.FrameTimes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every figure in the status, grouped by what it describes. */
public enum FigureGroup {
  BOX(
      "",
      BoxFigure.values(),
      CoreFigure.values(),
      Note.values(),
      FrameTimes.Timing.values(),
      RecordFigure.values()),
  HOST("host.", HostFigure.values(), HostNote.values()),
  SENDER("sender.", SenderFigure.values());

  /**
   * A key of the status, taken apart.
   *
   * @param member a host's name or a sender's rank; empty for the box
   */
  public record Key(FigureGroup group, String member, Figure figure) {}

  private final String prefix;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes it after the constructor.
  private final Map<String, Figure> byKey = new LinkedHashMap<>();

  FigureGroup(String prefix, Figure[]... enums) {
    this.prefix = prefix;
    Stream.of(enums).flatMap(Stream::of).forEach(figure -> byKey.put(figure.key(), figure));
  }

  public List<Figure> figures() {
    return List.copyOf(byKey.values());
  }

  /** The key of one member's figure in the flat object. */
  public String key(String member, Figure figure) {
    return this == BOX ? figure.key() : prefix + member + "." + figure.key();
  }

  /** Null for a key that this version does not know. A host's name may hold dots. */
  public static @Nullable Key parse(String key) {
    FigureGroup group =
        key.startsWith(HOST.prefix) ? HOST : key.startsWith(SENDER.prefix) ? SENDER : BOX;
    int dot = group == BOX ? -1 : key.lastIndexOf('.');
    Figure figure = group.byKey.get(key.substring(dot + 1));
    if (figure == null || (group != BOX && dot <= group.prefix.length())) {
      return null;
    }
    return new Key(group, group == BOX ? "" : key.substring(group.prefix.length(), dot), figure);
  }
}
