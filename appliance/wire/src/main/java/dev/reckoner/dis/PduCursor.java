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
    int stated = remaining >= Pdu.HEADER_BYTES ? lengthOf(at) : Integer.MAX_VALUE;
    if (stated >= Pdu.HEADER_BYTES && stated <= remaining) {
      length = stated;
      defect = knownVersion ? bodyDefect() : isEarlyNonState(at) ? null : Defect.VERSION;
    } else if (!knownVersion && remaining > 0) {
      trailingBytes = !first;
      defect = Defect.VERSION;
    } else {
      defect = stated > remaining ? Defect.CUT_SHORT : Defect.LENGTH;
    }
    return !trailingBytes;
  }

  /** The length field of the header at this offset, or the true length if that field is 0. */
  private int lengthOf(int header) {
    int stated = Pdu.length(data, header);
    return stated == 0 ? impliedLength(header) : stated;
  }

  /** Where the layout does not explain what follows, the rest is taken too, so nothing is lost. */
  private int impliedLength(int header) {
    int implied = PduLayout.length(data, header, end - header);
    if (implied == PduLayout.UNKNOWN) {
      // Without a length or a layout, little else says that these bytes are DIS.
      boolean plausible =
          Pdu.isKnownVersion(Pdu.version(data, header)) && Pdu.type(data, header) != 0;
      return plausible ? end - header : 0;
    }
    boolean explained =
        implied >= end - header
            || Pdu.isEntityState(Pdu.type(data, header))
            || isFillOrNextPdu(header + implied);
    return explained ? implied : end - header;
  }

  private boolean isFillOrNextPdu(int from) {
    int next = from;
    while (next < end && data[next] == 0) {
      next++;
    }
    return next == end
        || ((next == from || next == start + Pdu.aligned(from - start))
            && end - next >= Pdu.HEADER_BYTES
            && Pdu.version(data, next) <= 7
            && Pdu.type(data, next) != 0
            && Pdu.length(data, next) <= end - next);
  }

  /** The drafts before version 4 have the same header, but their states cannot be read. */
  private boolean isEarlyNonState(int header) {
    int type = Pdu.type(data, header);
    return Pdu.isEarlyVersion(Pdu.version(data, header)) && type != 0 && !Pdu.isEntityState(type);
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

  /** If a whole Attribute PDU is coupled to this one, steps to it and returns true. */
  public boolean nextIfCoupled() {
    if (!Pdu.isCoupled(data, at)) {
      return false;
    }
    int following = afterPadding();
    return end - following >= Pdu.HEADER_BYTES
        && Pdu.isKnownVersion(Pdu.version(data, following))
        && Pdu.type(data, following) == Pdu.ATTRIBUTE
        && lengthOf(following) >= Pdu.HEADER_BYTES
        && lengthOf(following) <= end - following
        && next();
  }

  public int at() {
    return at;
  }

  /**
   * The PDU's true length, even if its length field is 0. For a bad one whose length cannot be
   * trusted, the rest of the datagram.
   */
  public int length() {
    return length;
  }

  /** The bytes from the start of this PDU to the end of the datagram. */
  public int available() {
    return end - at;
  }

  public @Nullable Defect defect() {
    return defect;
  }

  /** Whether the datagram ended in bytes that are no PDU. */
  public boolean hasTrailingBytes() {
    return trailingBytes;
  }
}
