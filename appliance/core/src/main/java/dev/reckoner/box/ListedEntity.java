package dev.reckoner.box;

import dev.reckoner.dis.Marking;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.interest.Verdict;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One entity of an {@link EntityListing}, as of the moment at which its slice was written. */
public final class ListedEntity {
  private static final Verdict[] VERDICTS = Verdict.values();

  /** What a frame host would know of it in ECEF, but for its marking. */
  public final HostEntity state = new HostEntity();

  public final String marking;

  /** The {@link Endpoint} from which its last state came. */
  public final long source;

  /** How long ago that was. */
  public final long ageNanos;

  /** As {@link Entity#jumpM}. */
  public final float jumpM;

  private final List<String> hostNames;
  private final byte[] verdicts;

  private ListedEntity(ByteBuffer in, List<String> hostNames) {
    readState(in);
    marking = Marking.text(take(in, Marking.BYTES), 0);
    source = in.getLong();
    ageNanos = in.getLong();
    jumpM = in.getFloat();
    this.hostNames = hostNames;
    verdicts = take(in, hostNames.size());
  }

  /**
   * Reads a whole listing, into the order of exercise and ID.
   *
   * @throws java.nio.BufferUnderflowException if it is cut short
   */
  public static List<ListedEntity> readAll(byte[] listing) {
    ByteBuffer in = ByteBuffer.wrap(listing);
    // An entity that went and came back during the listing can be in it twice.
    Map<Long, ListedEntity> byKey = new TreeMap<>();
    List<String> hostNames = List.of();
    for (byte kind = in.get(); kind != EntityListing.END; kind = in.get()) {
      if (kind == EntityListing.HOSTS) {
        hostNames = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
          hostNames.add(new String(take(in, in.getInt()), StandardCharsets.UTF_8));
        }
      } else {
        ListedEntity entity = new ListedEntity(in, hostNames);
        byKey.put(entity.state.key, entity);
      }
    }
    return List.copyOf(byKey.values());
  }

  private void readState(ByteBuffer in) {
    state.key = in.getLong();
    state.type = in.getLong();
    state.force = Byte.toUnsignedInt(in.get());
    state.appearance = in.getInt();
    state.held = in.get() != 0;
    state.x = in.getDouble();
    state.y = in.getDouble();
    state.z = in.getDouble();
    state.vx = in.getFloat();
    state.vy = in.getFloat();
    state.vz = in.getFloat();
    state.psi = in.getFloat();
    state.theta = in.getFloat();
    state.phi = in.getFloat();
    HostEntity.Part[] parts = new HostEntity.Part[Byte.toUnsignedInt(in.get())];
    Arrays.setAll(parts, unused -> readPart(in));
    state.parts = List.of(parts);
  }

  private static HostEntity.Part readPart(ByteBuffer in) {
    HostEntity.Part part = new HostEntity.Part();
    in.get(part.record);
    if (part.isArticulated()) {
      part.type = VariableRecord.partType(part.record, 0);
      part.value = in.getFloat();
    }
    return part;
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  public double speedMPerS() {
    return Math.hypot(Math.hypot(state.vx, state.vy), state.vz);
  }

  /** The names of the hosts that get it. */
  public List<String> hosts() {
    return hostsWith(Verdict.DELIVERED);
  }

  /** The name of the host that sends it, or null if it comes from the LAN. */
  public @Nullable String owningHost() {
    List<String> owners = hostsWith(Verdict.OWN);
    return owners.isEmpty() ? null : owners.get(0);
  }

  /** By the name of each host that does not get it, the reason. */
  public Map<String, String> withheld() {
    Map<String, String> reasons = new LinkedHashMap<>();
    for (int i = 0; i < verdicts.length; i++) {
      Verdict verdict = verdict(i);
      if (verdict != Verdict.DELIVERED) {
        reasons.put(hostNames.get(i), verdict == null ? "unreachable" : verdict.words());
      }
    }
    return reasons;
  }

  private List<String> hostsWith(Verdict wanted) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < verdicts.length; i++) {
      if (verdict(i) == wanted) {
        names.add(hostNames.get(i));
      }
    }
    return names;
  }

  private @Nullable Verdict verdict(int host) {
    return verdicts[host] == EntityListing.UNREACHABLE ? null : VERDICTS[verdicts[host]];
  }
}
