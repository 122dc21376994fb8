package dev.reckoner.translate;

import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.TransmitterPdu;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rewrites the datagrams that go one way between a host and the box, PDU by PDU. */
public abstract sealed class Translator permits ToHost, FromHost {
  /** Holds the one PDU that is being rewritten, at its start. */
  final byte[] pdu = new byte[Pdu.MAX_DATAGRAM_BYTES];

  final Renamer renamer;
  final int version;
  private final byte[] datagram = new byte[Pdu.MAX_DATAGRAM_BYTES];
  private final PduCursor cursor = new PduCursor();
  private final @Nullable Raising raising;

  Translator(int version, Renamer renamer) {
    this.version = version;
    this.renamer = renamer;
    raising = version == 7 ? new Raising() : null;
  }

  /** Holds what the last call wrote, at its start. */
  public final byte[] written() {
    return datagram;
  }

  /** The types that matched no rule, in words; empty if there are none, or no rules. */
  public final String unmatchedTypes() {
    return renamer.types.unmatched();
  }

  /**
   * Writes a datagram in the other side's terms, and returns its length, which is 0 if nothing of
   * it can be expressed. Bytes that are no sound PDU stay as they came.
   */
  public final int translate(byte[] data, int at, int length, long nowNanos) {
    return write(data, at, length, true, nowNanos);
  }

  final int write(byte[] data, int at, int length, boolean renames, long nowNanos) {
    int end = 0;
    int read = at;
    for (cursor.reset(data, at, length); cursor.next(); read = cursor.at() + cursor.length()) {
      // A bundle keeps its padding, unless it is for a version that has none.
      boolean padded = cursor.at() > read && (version == Translation.AS_IT_CAME || version == 7);
      int start = padded ? Pdu.aligned(end) : end;
      int unread = at + length - cursor.at() - cursor.length();
      int bytes = rewrite(data, datagram.length - start - unread, renames, nowNanos);
      if (bytes > 0) {
        Arrays.fill(datagram, end, start, (byte) 0);
        System.arraycopy(pdu, 0, datagram, start, bytes);
        end = start + bytes;
      }
    }
    int trailing = cursor.hasTrailingBytes() && end > 0 ? at + length - read : 0;
    System.arraycopy(data, read, datagram, end, trailing);
    return end + trailing;
  }

  /** Puts the cursor's PDU into {@link #pdu}, and returns its length, or 0 to leave it out. */
  private int rewrite(byte[] data, int room, boolean renames, long nowNanos) {
    int length = cursor.length();
    System.arraycopy(data, cursor.at(), pdu, 0, length);
    if (cursor.defect() == null) {
      length = changeVersion(length, room, nowNanos);
      Pdu.putLength(pdu, 0, length);
      if (renames && length > 0) {
        renamer.rename(pdu, 0, length);
      }
    }
    return length <= room ? length : 0;
  }

  /**
   * Changes the version of the sound PDU in {@link #pdu}, and returns its length, or 0 for none.
   *
   * @param room how long it may be and still fit its datagram
   */
  abstract int changeVersion(int length, int room, long nowNanos);

  /** Whether the PDU has all the fields that a change of its version must read. */
  final boolean isReadable(byte[] data, int at, int length) {
    int from = Pdu.version(data, at);
    boolean bodyChanges = from == 7 || version == 7;
    if (!Pdu.isKnownVersion(from)) {
      return Pdu.isMislabelled(data, at, length);
    }
    return !bodyChanges
        || switch (Pdu.type(data, at)) {
          case Pdu.FIRE, Pdu.DETONATION, Pdu.EMISSION, Pdu.IFF -> Pdu.isWhole(data, at, length);
          case Pdu.TRANSMITTER -> length >= TransmitterPdu.BYTES;
          default -> true;
        };
  }

  /** Raises the readable PDU in {@link #pdu}, and returns its length. */
  final int raise(int length, long nowNanos) {
    int raised = raising == null ? length : raising.raise(pdu, length, nowNanos);
    Pdu.putVersion(pdu, 0, version);
    return raised;
  }
}
