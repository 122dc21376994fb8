package dev.reckoner.translate;

import dev.reckoner.dis.Pdu;

/** Puts a host's own datagrams into the LAN's terms. What cannot be raised keeps its version. */
public final class FromHost extends Translator {
  public FromHost(Translation translation) {
    super(translation.lanVersion(), Renamer.forLan(translation.ids(), translation.ownTypes()));
  }

  @Override
  int changeVersion(int length, int room, long nowNanos) {
    boolean mayGrow = Pdu.type(pdu, 0) != Pdu.EMISSION || room > Pdu.MAX_BYTES;
    return Pdu.version(pdu, 0) < version && mayGrow && isReadable(pdu, 0, length)
        ? raise(length, nowNanos)
        : length;
  }
}
