package dev.reckoner.dis;

/**
 * Steps through a datagram by the parts that can travel alone: a PDU, with its coupled Attribute.
 */
public final class BundleCursor {
  private final PduCursor pdus = new PduCursor();
  private int at;
  private int length;

  public void reset(byte[] data, int offset, int datagramLength) {
    pdus.reset(data, offset, datagramLength);
  }

  public boolean next() {
    if (!pdus.next()) {
      return false;
    }
    at = pdus.at();
    if (pdus.defect() == null) {
      pdus.nextIfCoupled();
    }
    length = pdus.at() + pdus.length() - at;
    return true;
  }

  public int at() {
    return at;
  }

  public int length() {
    return length;
  }
}
