package dev.reckoner.runtime;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.config.MemoryPlan;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.net.BoxLoop;
import dev.reckoner.net.Port;
import dev.reckoner.net.PortKeeper;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A live box, as the other threads see it: they start it, ask it questions, reconfigure it and stop
 * it. {@link WiredBox} joins it to its sockets, and {@link DutyCycle} is what its own thread does.
 */
public final class Gateway implements AutoCloseable {
  /** The time allowed for deactivating the published entities. */
  private static final long FAREWELL_MILLIS = 300;

  private final BoxLoop loop = new BoxLoop(this::turn);
  private final WiredBox wired;
  private final DutyCycle duty;
  private final PortKeeper keeper;
  private final List<Consumer<Config>> reloadListeners = new CopyOnWriteArrayList<>();
  private final List<Consumer<Map<String, Object>>> figureSources = new CopyOnWriteArrayList<>();
  private volatile Config config;

  private Gateway(Config config) {
    this.config = config;
    wired = new WiredBox(config, loop);
    duty = new DutyCycle(wired, loop);
    keeper = new PortKeeper(loop, wired.box.counters());
  }

  /** Returns once every port listens; throws {@link BadInputException} if one cannot. */
  public static Gateway start(Config config) {
    return start(config, gateway -> {});
  }

  /** The same, for a caller that must see all that the box hears. */
  public static Gateway start(Config config, Consumer<Gateway> beforeListening) {
    Gateway gateway = new Gateway(config);
    gateway.loop.start();
    try {
      beforeListening.accept(gateway);
      gateway.apply(config);
    } catch (BadInputException e) {
      gateway.close();
      throw e;
    }
    return gateway;
  }

  private long turn(long nowNanos) {
    return duty.turn(nowNanos);
  }

  MemoryGuard memory() {
    return wired.memory;
  }

  public Config config() {
    return config;
  }

  /** The box's time, which any thread may read. */
  public long nowNanos() {
    return loop.nowNanos();
  }

  /** Runs a brief task on the box's thread, the only one that may touch the box. */
  public <T> CompletableFuture<T> call(Function<Box, T> task) {
    return loop.call(() -> task.apply(wired.box));
  }

  /** Frames run so far. It stands still if the box's thread does. */
  public long framesRun() {
    return duty.framesRun();
  }

  /** Sets what the box's thread calls as each frame starts. It must not block. */
  public void onFrame(Runnable listener) {
    duty.onFrame(listener);
  }

  /**
   * Adds what is told of each new configuration, on the thread that reloads, once it is in force.
   */
  public void afterReload(Consumer<Config> listener) {
    reloadListeners.add(listener);
  }

  /** Adds what puts further entries in {@link #figures}, on the box's thread. It must not block. */
  public void addFigures(Consumer<Map<String, Object>> source) {
    figureSources.add(source);
  }

  /** Completes when the box stops; exceptionally, if a fault stopped it. */
  public CompletableFuture<Void> ended() {
    return loop.ended();
  }

  /** The figures of {@link Box#status}, and the frame times. */
  public CompletableFuture<Map<String, Object>> figures() {
    return loop.call(
        () -> {
          wired.countKernelDrops();
          Map<String, Object> figures = new LinkedHashMap<>();
          duty.frameTimes.copyTo(figures);
          figureSources.forEach(source -> source.accept(figures));
          figures.putAll(wired.box.status(loop.nowNanos()));
          return figures;
        });
  }

  /** The first of the LAN's listeners. */
  public InetSocketAddress lanAddress() {
    return address(PortPlan.LAN);
  }

  /** Where the frame port or DIS host of this name listens; the first frame port is "frames". */
  public InetSocketAddress address(String name) {
    Port port = requireNonNull(wired.ports().named.get(name), name);
    return new InetSocketAddress(
        port.listen().address().getAddress(), loop.call(port::number).join());
  }

  /** Every listener, as {@code lan=ADDRESS frames=ADDRESS ...}. */
  public String describePorts() {
    return wired.ports().named.keySet().stream()
        .map(name -> name + "=" + Addresses.format(address(name)))
        .collect(Collectors.joining(" "));
  }

  public int grantedBufferBytes() {
    return loop.call(wired.ports().lanPorts.keySet().iterator().next()::grantedBufferBytes).join();
  }

  /** Applies new settings, hosts and ports, keeping the entities; or throws and keeps all. */
  public synchronized void reconfigure(Config next) {
    Reload.refuseWhatNeedsRestart(config, next);
    MemoryPlan.onThisMachine(next).refuseWhatCannotFit("the new settings");
    apply(next);
    reloadListeners.forEach(listener -> listener.accept(next));
  }

  private void apply(Config next) {
    PortPlan ports = wired.plan(next);
    keeper.change(ports.all(), () -> wired.use(next, ports, loop.nowNanos()));
    config = next;
  }

  @Override
  public void close() {
    keeper.close();
    // A thread that has failed or stalled must not hold up the stop.
    call(this::endPublishing)
        .completeOnTimeout(0L, FAREWELL_MILLIS, TimeUnit.MILLISECONDS)
        .exceptionally(failure -> 0L)
        .join();
    loop.close();
  }

  private long endPublishing(Box box) {
    box.publishing().stop(loop.nowNanos());
    return box.advance(loop.nowNanos());
  }
}
