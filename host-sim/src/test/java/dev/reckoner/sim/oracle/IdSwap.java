package dev.reckoner.sim.oracle;

import java.nio.ByteBuffer;

/** A host's other name for one site and application, by the standard's offsets. */
public record IdSwap(int lanSite, int lanApplication) {
  private static final int HOST_SITE = 700;
  private static final int HOST_APPLICATION = 70;

  /** The key of a {@code [[dis_host]]} that asks the box for this. */
  public String setting() {
    return "id_map = [{ host = '%d:%d', lan = '%d:%d' }]"
        .formatted(HOST_SITE, HOST_APPLICATION, lanSite, lanApplication);
  }

  /** Turns a PDU in the LAN's terms into the host's, or back, where it lies. */
  public void apply(ByteBuffer pdu) {
    int lan = lanSite << 16 | lanApplication;
    int host = HOST_SITE << 16 | HOST_APPLICATION;
    for (int at : idOffsets(pdu.get(2) & 0xFF)) {
      int id = pdu.getInt(at);
      pdu.putInt(at, id == lan ? host : id == host ? lan : id);
    }
  }

  /** Only the IDs that the simulations fill in. */
  private static int[] idOffsets(int type) {
    return switch (type) {
      case 1, 25, 26, 67, 72 -> new int[] {12};
      case 2, 3, 4, 13, 14, 20, 23, 28 -> new int[] {12, 18};
      case 35 -> new int[] {12, 30};
      default -> new int[0];
    };
  }
}
