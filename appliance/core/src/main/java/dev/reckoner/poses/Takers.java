package dev.reckoner.poses;

import java.util.stream.Stream;

/** The hosts of one view, what each has ordered, and which of them are being served just now. */
final class Takers {
  static final long NO_ORDER = Long.MIN_VALUE;

  private static final class Member {
    final PoseTaker taker;
    long orderedNanos = NO_ORDER;
    boolean inDelivery;

    Member(PoseTaker taker) {
      this.taker = taker;
    }
  }

  /** Replaced whole on each change, since a host may leave while they are being visited. */
  private Member[] members = new Member[0];

  private boolean servingCompact;

  void add(PoseTaker taker) {
    members =
        Stream.concat(Stream.of(members), Stream.of(new Member(taker))).toArray(Member[]::new);
  }

  void remove(PoseTaker taker) {
    members =
        Stream.of(members).filter(member -> !member.taker.equals(taker)).toArray(Member[]::new);
  }

  Stream<PoseTaker> stream() {
    return Stream.of(members).map(member -> member.taker);
  }

  void order(PoseTaker taker, long validAtNanos) {
    for (Member member : members) {
      if (member.taker.equals(taker)) {
        member.orderedNanos = validAtNanos;
      }
    }
  }

  /**
   * Starts a delivery to all who ordered the first time that is still open, and returns it; or
   * {@link #NO_ORDER}.
   */
  long nextDelivery() {
    long nanos = NO_ORDER;
    for (int i = 0; i < members.length && nanos == NO_ORDER; i++) {
      nanos = members[i].orderedNanos;
    }
    for (int i = 0; i < members.length && nanos != NO_ORDER; i++) {
      members[i].inDelivery = members[i].orderedNanos == nanos;
      if (members[i].inDelivery) {
        members[i].orderedNanos = NO_ORDER;
      }
    }
    return nanos;
  }

  /** Turns to the delivery's hosts of one kind, and returns whether there are any. */
  boolean serve(boolean compact) {
    servingCompact = compact;
    boolean any = false;
    for (Member member : members) {
      any |= isServed(member);
    }
    return any;
  }

  private boolean isServed(Member member) {
    return member.inDelivery && member.taker.isCompact() == servingCompact;
  }

  void begin(int mostPoses, int mostBytesOfOne, int mostMovingParts) {
    for (Member member : members) {
      if (isServed(member)) {
        member.taker.begin(mostPoses, mostBytesOfOne, mostMovingParts);
      }
    }
  }

  void take(Records records) {
    for (Member member : members) {
      if (isServed(member)) {
        member.taker.take(records);
      }
    }
  }

  void endPoses() {
    for (Member member : members) {
      if (isServed(member)) {
        member.taker.endPoses();
      }
    }
  }

  /** Tells those that were not in the last delivery. */
  void missedRest(int slot) {
    for (Member member : members) {
      if (!member.inDelivery) {
        member.taker.missedRest(slot);
      }
    }
  }

  void pieceExpired(int slot) {
    for (Member member : members) {
      member.taker.pieceExpired(slot);
    }
  }

  /** Whether any goes on with the entity's last piece, while another has asked for a new one. */
  boolean anyKeepsPiece(int slot) {
    for (int i = 0; members.length > 1 && i < members.length; i++) {
      if (members[i].taker.keepsPiece(slot)) {
        return true;
      }
    }
    return false;
  }
}
