package dev.reckoner.dis;

/**
 * Finds the fields of a PDU that name a sender or a type of entity. A sender's site and application
 * are the first four bytes of every ID, be it of an entity, an event, an aggregate or an object.
 * Most datums and the compressed PDUs of live entities (46 to 50) are not looked into. Reusable.
 */
public final class NameFinder {
  /** Is told of each field that lies wholly within the PDU, and may change it. */
  public interface Visitor {
    /** A site and an application, of 16 bits each. */
    void sender(byte[] data, int at);

    void entityType(byte[] data, int at);

    /** It has the form of an entity type, with kind 7. */
    void radioType(byte[] data, int at);
  }

  private static final int SENDER_BYTES = 4;
  private static final int TYPE_BYTES = 8;

  /** A supply, and each kind of member that an aggregate only counts. */
  private static final int COUNTED_TYPE_BYTES = 12;

  // Records that start with a type of 32 bits and a length of 16.
  private static final int RECORD_HEADER_BYTES = 6;
  private static final int PRECISION_AIMPOINT = 4000;
  private static final int AREA_AIMPOINT = 4001;
  private static final int ENERGY_DAMAGE = 4500;

  /** The one datum that is known to start with an ID. */
  private static final int OWNERSHIP_STATUS = 15_800;

  private final Visitor visitor;
  private byte[] data = new byte[0];
  private int start;
  private int length;

  public NameFinder(Visitor visitor) {
    this.visitor = visitor;
  }

  /** Takes a PDU of versions 4 to 7, which need not be whole. Offsets below are from its start. */
  public void find(byte[] pdu, int at, int pduLength) {
    data = pdu;
    start = at;
    length = pduLength;
    int type = Pdu.type(pdu, at);
    int leadingIds = leadingIds(type);
    for (int i = 0; i < leadingIds; i++) {
      sender(Pdu.HEADER_BYTES + i * Pdu.ID_BYTES);
    }
    switch (type) {
      case Pdu.ENTITY_STATE -> {
        type(EntityStatePdu.TYPE);
        type(EntityStatePdu.ALTERNATIVE_TYPE);
        inParts(EntityStatePdu.BYTES, u8(EntityStatePdu.RECORD_COUNT));
      }
      case Pdu.ENTITY_STATE_UPDATE ->
          inParts(EntityStateUpdatePdu.BYTES, u8(EntityStatePdu.RECORD_COUNT));
      case Pdu.FIRE -> type(WarfarePdu.FIRE.descriptorAt);
      case Pdu.DETONATION -> {
        type(WarfarePdu.DETONATION.descriptorAt);
        inParts(WarfarePdu.DETONATION.bytes, u8(WarfarePdu.DETONATION_RECORD_COUNT));
      }
      case 5 -> inSupplies(u8(25)); // Service Request
      case 6, 7 -> inSupplies(u8(24)); // Resupply Offer and Received
      case 19, 20, 21, 59, 60, 61 -> inDatums(); // Set Data, Data and Event Report
      case Pdu.EMISSION -> inBeams();
      case Pdu.DESIGNATOR -> sender(DesignatorPdu.TARGET);
      case Pdu.TRANSMITTER -> radioType();
      case Pdu.RECEIVER -> sender(28);
      case Pdu.IFF -> inLayers();
      case 32 -> senders(14, 26); // Intercom Control
      case 33 -> inAggregate();
      case Pdu.TRANSFER_OWNERSHIP -> sender(30);
      case 36 -> type(44); // IsPartOf
      case 37 -> { // Minefield State: its own type, and its mines' after its corners
        type(22);
        types(72 + 8 * u8(21), u16(30), TYPE_BYTES);
      }
      case 38 -> type(32); // Minefield Query
      case 39 -> type(36); // Minefield Data
      case 43 -> senders(76, 80); // Point Object State
      case 44 -> senders(28, 32); // Linear Object State
      case 45 -> senders(40, 44); // Areal Object State
      case 68 -> { // Directed Energy Fire
        type(24);
        inRecords(88, u16(86));
      }
      case 69 -> inRecords(24, u16(22)); // Entity Damage Status
      case 70 -> senders(40, 46); // Information Operations Action
      case 71 -> senders(22, 28); // Information Operations Report
      case Pdu.ATTRIBUTE -> inAttributeSets();
      default -> {}
    }
  }

  /** How many IDs come one after another straight after the header. */
  private static int leadingIds(int type) {
    return switch (type) {
      case Pdu.FIRE, Pdu.DETONATION -> 4;
      case Pdu.COLLISION, 66 -> 3;
      case Pdu.EMISSION, Pdu.IFF, 29, 35, 36, 38, 39, 40, 43, 44, 45, 68, 70 -> 2;
      case 32 -> 0;
      default -> {
        boolean logisticsOrManagement = (type >= 5 && type <= 22) || (type >= 51 && type <= 65);
        yield logisticsOrManagement ? 2 : PduClass.namesOriginator(type) ? 1 : 0;
      }
    };
  }

  private void inParts(int first, int count) {
    for (int i = 0; i < count; i++) {
      int record = first + i * VariableRecord.BYTES;
      switch (u8(record)) {
        case VariableRecord.ATTACHED -> type(record + 8);
        case VariableRecord.ENTITY_TYPE -> type(record + 2);
        case VariableRecord.SEPARATION, VariableRecord.ASSOCIATION -> sender(record + 4);
        default -> {}
      }
    }
  }

  /** Open-DIS for version 6 gives each quantity one byte, where others give it four. */
  private void inSupplies(int count) {
    boolean areShort = length == 28 + count * (TYPE_BYTES + 1);
    types(28, count, areShort ? TYPE_BYTES + 1 : COUNTED_TYPE_BYTES);
  }

  /** Fixed datums of 8 bytes, and then those with a length in bits. Counts have 32 bits. */
  private void inDatums() {
    int next = 40 + 8 * u16(34);
    for (int left = u16(38); left > 0 && next < length; left--) {
      if (i32(next) == OWNERSHIP_STATUS) {
        sender(next + 8);
      }
      next += 8 + Pdu.aligned(((i32(next + 4) & 0xF_FFFF) + 7) / 8);
    }
  }

  private void inBeams() {
    int next = EmissionPdu.BYTES;
    for (int systems = u8(EmissionPdu.SYSTEM_COUNT); systems > 0; systems--) {
      int beams = u8(next + EmissionPdu.SYSTEM_BEAM_COUNT);
      for (next += EmissionPdu.SYSTEM_BYTES; beams > 0; beams--) {
        int targets = u8(next + EmissionPdu.BEAM_TARGET_COUNT);
        for (next += EmissionPdu.BEAM_BYTES; targets > 0; targets--) {
          sender(next);
          next += EmissionPdu.TARGET_BYTES;
        }
      }
    }
  }

  /** Layers 3 to 5 start with the sender that reports them. */
  private void inLayers() {
    for (int layer = IffPdu.BYTES; layerBytes(layer) >= IffPdu.LAYER_HEADER_BYTES; ) {
      if (u8(layer) > IffPdu.LAST_OLD_LAYER) {
        sender(layer + IffPdu.LAYER_HEADER_BYTES);
      }
      layer += layerBytes(layer);
    }
  }

  private int layerBytes(int layer) {
    return u16(layer + IffPdu.LAYER_LENGTH);
  }

  /** Members' IDs, padding to four bytes, and then the types of members that send no state. */
  private void inAggregate() {
    type(20);
    int next = 132;
    for (int ids = u16(124) + u16(126); ids > 0 && next < length; ids--) {
      sender(next);
      next += Pdu.ID_BYTES;
    }
    next += next % 4;
    types(next + 4, u16(128), COUNTED_TYPE_BYTES);
    next += COUNTED_TYPE_BYTES * u16(128);
    for (int kinds = u16(130); kinds > 0 && next < length; kinds--) {
      type(next + 4);
      next += COUNTED_TYPE_BYTES + Integer.BYTES * u16(next + 2);
    }
  }

  private void inAttributeSets() {
    int next = 32;
    for (int sets = u16(30); sets > 0 && next < length; sets--) {
      sender(next);
      next = inRecords(next + 8, u16(next + Pdu.ID_BYTES));
    }
  }

  /** Returns where the records end. */
  private int inRecords(int first, int count) {
    int record = first;
    for (int left = count; left > 0 && record < length; left--) {
      int end = record + Math.max(RECORD_HEADER_BYTES, u16(record + 4));
      switch (i32(record)) {
        case PRECISION_AIMPOINT -> sender(record + 68);
        case ENERGY_DAMAGE -> sender(record + 32);
        case AREA_AIMPOINT -> {
          // Antenna patterns of 40 bytes, and then targets of 12.
          int target = record + 12 + 40 * u16(record + 8);
          for (int i = 0; i < u16(record + 10) && target < Math.min(end, length); i++) {
            sender(target);
            target += 12;
          }
        }
        default -> {}
      }
      record = end;
    }
    return record;
  }

  private void senders(int first, int second) {
    sender(first);
    sender(second);
  }

  private void sender(int offset) {
    if (offset + SENDER_BYTES <= length) {
      visitor.sender(data, start + offset);
    }
  }

  private void types(int first, int count, int stride) {
    for (int i = 0; i < count && first + i * stride < length; i++) {
      type(first + i * stride);
    }
  }

  private void type(int offset) {
    if (offset + TYPE_BYTES <= length) {
      visitor.entityType(data, start + offset);
    }
  }

  private void radioType() {
    if (TransmitterPdu.RADIO_TYPE + TYPE_BYTES <= length) {
      visitor.radioType(data, start + TransmitterPdu.RADIO_TYPE);
    }
  }

  /** A count that lies past the end is 0. */
  private int u8(int offset) {
    return offset < length ? Bytes.u8(data, start + offset) : 0;
  }

  private int i32(int offset) {
    return u16(offset) << Short.SIZE | u16(offset + Short.BYTES);
  }

  private int u16(int offset) {
    return offset + Short.BYTES <= length ? Bytes.u16(data, start + offset) : 0;
  }
}
