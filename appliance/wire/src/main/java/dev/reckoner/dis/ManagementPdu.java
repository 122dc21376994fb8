package dev.reckoner.dis;

/** What the simulation management PDUs share: an originator, and then an addressee. */
public final class ManagementPdu {
  public static final int ADDRESSEE = 18;

  private ManagementPdu() {}

  /** Create Entity to Comment, with Data among them, and the reliable family. */
  public static boolean isManagement(int type) {
    return (type >= 11 && type <= 22) || (type >= 51 && type <= 65);
  }

  /**
   * The key that a PDU of any type is addressed to, in which a part may be {@link EntityKey#ALL}.
   * It is {@link EntityKey#NONE} unless this is a management PDU that names a site and application.
   */
  public static long addressee(byte[] data, int at, int length) {
    if (!isManagement(Pdu.type(data, at))
        || length < ADDRESSEE + Pdu.ID_BYTES
        || !Pdu.isKnownVersion(Pdu.version(data, at))) {
      return EntityKey.NONE;
    }
    long key = Pdu.entityKey(data, at, ADDRESSEE);
    return EntityKey.site(key) == 0 || EntityKey.application(key) == 0 ? EntityKey.NONE : key;
  }
}
