package dev.reckoner.box;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.host.HostFeed;
import dev.reckoner.interest.Verdict;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.reckoning.DeadReckoner;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;

/**
 * Writes the live entities that a name picks, for {@link ListedEntity} to read. It makes no object
 * for an entity, and leaves all sorting, geodesy and text to the reader, in another process.
 *
 * <p>Each slice is a {@link #HOSTS} record and then {@link #ENTITY} records. The last slice ends
 * with {@link #END}.
 */
@SuppressWarnings("EnumOrdinal") // Both ends are of one version.
public final class EntityListing implements Inquiry {
  static final byte END = 0;
  static final byte HOSTS = 1;
  static final byte ENTITY = 2;

  /** In place of a verdict: the host's rules allow the entity, but nothing reaches the host. */
  static final byte UNREACHABLE = -1;

  private static final int SLICE_BYTES = 128 << 10;

  /** Over twice what a step can write, with the most parts and the most hosts. */
  private static final int STEP_BYTES = 4 * STEP_SIZE * EntityStatePdu.MAX_BYTES;

  private final EntityName name;
  private final ByteBuffer out = ByteBuffer.allocate(SLICE_BYTES + STEP_BYTES);
  private final DeadReckoner reckoner = new DeadReckoner();
  private final Motion motion = new Motion();
  private final Poses pose = new Poses(1);
  private final BitSet unreachable = new BitSet();
  private List<HostFeed> hosts = List.of();
  private int slot;

  /** A blank pattern lists every entity. */
  public EntityListing(String pattern) {
    name = EntityName.of(pattern.isBlank() ? "*" : pattern);
  }

  @Override
  public boolean step(Box box, long nowNanos) {
    if (out.position() == 0) {
      putHosts(box, nowNanos);
    }
    EntityTable table = box.world().entities();
    Entity entity = table.newView();
    for (int end = Math.min(slot + STEP_SIZE, table.slotLimit()); slot < end; slot++) {
      if (table.isLive(slot) && name.matches(entity.moveTo(slot), nowNanos)) {
        putEntity(entity, nowNanos);
        putVerdicts();
      }
    }
    boolean more = slot < table.slotLimit();
    if (!more) {
      out.put(END);
    }
    return more;
  }

  @Override
  public boolean isFull() {
    return out.position() >= SLICE_BYTES;
  }

  /** Ends the slice. Call it whenever the box has had a turn, since its hosts may have changed. */
  public void drainTo(OutputStream reply) throws IOException {
    reply.write(out.array(), 0, out.position());
    out.clear();
  }

  private void putHosts(Box box, long nowNanos) {
    hosts = box.hosts();
    out.put(HOSTS).putInt(hosts.size());
    for (int i = 0; i < hosts.size(); i++) {
      byte[] hostName = hosts.get(i).name().getBytes(StandardCharsets.UTF_8);
      out.putInt(hostName.length).put(hostName);
      unreachable.set(i, !hosts.get(i).note(HostNote.SEND_PROBLEM, nowNanos).isEmpty());
    }
  }

  private void putEntity(Entity entity, long nowNanos) {
    out.put(ENTITY).putLong(entity.key()).putLong(entity.type()).put((byte) entity.force());
    out.putInt(EntityStatePdu.appearance(entity.data(), entity.offset()));
    out.put((byte) (entity.isHeld() ? 1 : 0));
    reckoner.reckon(entity.prepare(motion), nowNanos, pose);
    out.putDouble(pose.x[0]).putDouble(pose.y[0]).putDouble(pose.z[0]);
    out.putFloat(pose.vx[0]).putFloat(pose.vy[0]).putFloat(pose.vz[0]);
    out.putFloat(pose.psi[0]).putFloat(pose.theta[0]).putFloat(pose.phi[0]);
    out.put((byte) entity.recordCount());
    for (int record = 0; record < entity.recordCount(); record++) {
      int at = record * VariableRecord.BYTES;
      out.put(entity.records(), at, VariableRecord.BYTES);
      if (VariableRecord.isArticulated(entity.records(), at)) {
        out.putFloat(entity.partValue(record, nowNanos));
      }
    }
    out.put(entity.data(), entity.offset() + EntityStatePdu.MARKING, Marking.BYTES);
    out.putLong(entity.source()).putLong(nowNanos - entity.heardAtNanos()).putFloat(entity.jumpM());
  }

  private void putVerdicts() {
    for (int i = 0; i < hosts.size(); i++) {
      Verdict verdict = hosts.get(i).verdict(slot);
      out.put(
          verdict == Verdict.DELIVERED && unreachable.get(i)
              ? UNREACHABLE
              : (byte) verdict.ordinal());
    }
  }
}
