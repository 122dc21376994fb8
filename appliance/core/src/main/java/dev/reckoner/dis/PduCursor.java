package dev.reckoner.dis;

import org.jspecify.annotations.Nullable;

/** Steps through the PDUs of a datagram, whether or not a bundle is padded. Reusable. */
public final class PduCursor {
  private byte[] data = new byte[0];
  private int start;
  private int end;
  private int at;
  private int length;
  private @Nullable Defect defect;
  private boolean trailingBytes;

  public void reset(byte[] data, int offset, int datagramLength) {
    if (this.data != data) {
      this.data = data;
    }
    start = at = offset;
    end = offset + datagramLength;
    length = -1;
    trailingBytes = false;
  }

  /** Steps to the next PDU, good or bad. An empty datagram counts as one bad PDU. */
  public boolean next() {
    boolean first = length < 0;
    if (!first) {
      int padded = afterPadding();
      if (padded >= end) {
        return false;
      }
      at = padded;
    }
    int remaining = end - at;
    length = remaining;
    boolean knownVersion = remaining > 0 && Pdu.isKnownVersion(Pdu.version(data, at));
    int stated = remaining >= Pdu.HEADER_BYTES ? Pdu.length(data, at) : Integer.MAX_VALUE;
    if (stated >= Pdu.HEADER_BYTES && stated <= remaining) {
      length = stated;
      defect = knownVersion ? bodyDefect() : Defect.VERSION;
    } else if (!knownVersion && remaining > 0) {
      trailingBytes = !first;
      defect = Defect.VERSION;
    } else if (stated > remaining) {
      defect = Defect.CUT_SHORT;
    } else {
      defect = first && stated == 0 && isWholeEntityState() ? null : Defect.LENGTH;
    }
    return !trailingBytes;
  }

  /** A version byte is never 0, so a zero after a PDU is fill up to the next boundary. */
  private int afterPadding() {
    int next = at + length;
    return next < end && data[next] == 0 ? start + Pdu.aligned(next - start) : next;
  }

  private @Nullable Defect bodyDefect() {
    int type = Pdu.type(data, at);
    if (!Pdu.isEntityState(type)) {
      return null;
    }
    int fixed = type == Pdu.ENTITY_STATE ? EntityStatePdu.BYTES : EntityStateUpdatePdu.BYTES;
    boolean whole =
        length >= fixed
            && length >= fixed + EntityStatePdu.recordCount(data, at) * VariableRecord.BYTES;
    return whole ? null : Defect.CUT_SHORT;
  }

  private boolean isWholeEntityState() {
    return Pdu.type(data, at) == Pdu.ENTITY_STATE
        && length >= EntityStatePdu.BYTES
        && length == EntityStatePdu.length(data, at);
  }

  /** If a whole Attribute PDU is coupled to this one, steps to it and returns true. */
  public boolean nextIfCoupled() {
    if (!Pdu.isCoupled(data, at)) {
      return false;
    }
    int following = afterPadding();
    return end - following >= Pdu.HEADER_BYTES
        && Pdu.isKnownVersion(Pdu.version(data, following))
        && Pdu.type(data, following) == Pdu.ATTRIBUTE
        && Pdu.length(data, following) >= Pdu.HEADER_BYTES
        && Pdu.length(data, following) <= end - following
        && next();
  }

  public int at() {
    return at;
  }

  /** The PDU's length; for a bad one whose length cannot be trusted, the rest of the datagram. */
  public int length() {
    return length;
  }

  public @Nullable Defect defect() {
    return defect;
  }

  /** Whether the datagram ended in bytes that are no PDU. */
  public boolean hasTrailingBytes() {
    return trailingBytes;
  }
}
