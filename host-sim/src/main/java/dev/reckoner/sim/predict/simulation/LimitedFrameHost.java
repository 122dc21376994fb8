package dev.reckoner.sim.predict.simulation;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Cable;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.sim.predict.network.Agenda;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.nio.ByteBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A host that reads compact frames from a real box. It has a frame once it has served all of that
 * frame's packets, and the box skips it until then. TCP drops nothing.
 */
final class LimitedFrameHost extends LimitedHost implements FrameSink {
  private final VirtualRun box;
  private final PictureSink sink = new PictureSink(this::take);
  private final Long2ObjectHashMap<HostEntity> present = new Long2ObjectHashMap<>();

  /** The last that the host knew of each entity that it has lost. */
  private final Long2ObjectHashMap<Motion> lost = new Long2ObjectHashMap<>();

  private final Kinematics pose = new Kinematics();
  private final Motion belief = new Motion();
  private long validAtNanos;
  private int bytesInService;
  private long servedAtNanos = Nanos.NEVER;

  LimitedFrameHost(Scenario.Host settings, Agenda agenda, ErrorSampler sampler) {
    super(settings, agenda, sampler);
    Box real = new Box(BoxSettings.DEFAULT);
    box = new VirtualRun(real);
    FrameSettings port = FrameSettings.DEFAULT.withRateHz(settings.frameRateHz());
    real.greet(real.addFrameHost(settings.name(), port, this, 0), Greeting.compact(), 0);
    pose.algorithm = Algorithm.FPW.number();
  }

  @Override
  void hear(byte @Nullable [] pdu, long nowNanos) {
    box.receiveFromLan(requireNonNull(pdu), 0, pdu.length, Endpoint.UNKNOWN, nowNanos);
  }

  @Override
  void catchUp(long nowNanos) {
    box.runUntil(nowNanos);
    finishServing();
  }

  private void finishServing() {
    if (servedAtNanos <= box.nowNanos()) {
      servedAtNanos = Nanos.NEVER;
      sink.send(bytesInService);
    }
  }

  private void take(Picture picture) {
    for (Picture.Removed removed : picture.removed()) {
      lost.put(
          removed.key(), motionOf(requireNonNull(present.remove(removed.key())), new Motion()));
    }
    picture.described().forEach(entity -> present.put(entity.key, entity));
    validAtNanos = picture.timeNanos();
  }

  /** Between frames, the host moves an entity on at its velocity. */
  private Motion motionOf(HostEntity entity, Motion into) {
    pose.x = entity.x;
    pose.y = entity.y;
    pose.z = entity.z;
    pose.vx = entity.vx;
    pose.vy = entity.vy;
    pose.vz = entity.vz;
    pose.psi = entity.psi;
    pose.theta = entity.theta;
    pose.phi = entity.phi;
    into.set(pose, validAtNanos);
    return into;
  }

  @Override
  void look(Member member, long nowNanos, Errors into) {
    long key = requireNonNull(member.mover).key();
    HostEntity entity = present.get(key);
    sampler.judge(
        member,
        entity == null ? lost.get(key) : motionOf(entity, belief),
        entity != null,
        nowNanos,
        into);
  }

  @Override
  public boolean isBusy() {
    finishServing();
    return servedAtNanos != Nanos.NEVER;
  }

  @Override
  public ByteBuffer buffer(int bytes) {
    return sink.buffer(bytes);
  }

  @Override
  public void send(int bytes) {
    int packets = Cable.packetsOfFrame(bytes);
    countArrival(packets, box.nowNanos());
    bytesInService = bytes;
    servedAtNanos = box.nowNanos() + packets * nanosPerPacket();
  }

  /** The host has lost its box, and with it every entity. */
  @Override
  public void abandon(String reason) {
    servedAtNanos = Nanos.NEVER;
    present.values().forEach(entity -> lost.put(entity.key, motionOf(entity, new Motion())));
    present.clear();
  }
}
