package dev.reckoner.translate;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.NameFinder;
import dev.reckoner.dis.Pdu;
import java.util.List;

/** Changes the exercise, IDs and entity types of PDUs that go one way, where they lie. */
public final class Renamer implements NameFinder.Visitor {
  final TypeMap types;
  private final IdMap ids;
  private final boolean isForHost;
  private final boolean readsBodies;
  private final NameFinder finder = new NameFinder(this);

  private Renamer(IdMap ids, List<TypeRule> rules, boolean isForHost) {
    this.ids = ids;
    this.isForHost = isForHost;
    types = new TypeMap(rules);
    readsBodies = !ids.senders().isEmpty() || !rules.isEmpty();
  }

  public static Renamer forHost(IdMap ids, List<TypeRule> rules) {
    return new Renamer(ids, rules, true);
  }

  /** A host's wildcards address others, whose numbers are unchanged, so those stay as they are. */
  public static Renamer forLan(IdMap ids, List<TypeRule> rules) {
    return new Renamer(ids, rules, false);
  }

  /** Takes one PDU. Of the drafts before version 4, only the header is known. */
  public void rename(byte[] data, int at, int length) {
    Pdu.putExercise(data, at, ids.swapExercise(Pdu.exercise(data, at)));
    if (readsBodies && Pdu.hasKnownLayout(data, at, length)) {
      finder.find(data, at, length);
    }
  }

  @Override
  public void sender(byte[] data, int at) {
    int sender = Bytes.i32(data, at);
    Bytes.putI32(data, at, isForHost ? ids.senderForHost(sender) : ids.swapSender(sender));
  }

  @Override
  public void entityType(byte[] data, int at) {
    Bytes.putI64(data, at, types.map(Bytes.i64(data, at)));
  }

  @Override
  public void radioType(byte[] data, int at) {
    Bytes.putI64(data, at, types.mapRadio(Bytes.i64(data, at)));
  }
}
