package dev.reckoner.cli;

import dev.reckoner.admin.AdminCommands;
import dev.reckoner.admin.AdminServer;
import dev.reckoner.config.Config;
import dev.reckoner.config.MemoryPlan;
import dev.reckoner.input.BadInputException;
import dev.reckoner.net.Transport;
import dev.reckoner.panel.Panel;
import dev.reckoner.record.LiveRecording;
import dev.reckoner.runtime.Gateway;
import dev.reckoner.runtime.Warmup;
import dev.reckoner.service.Systemd;
import dev.reckoner.telemetry.Telemetry;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Runs the box until it is stopped. SIGHUP reloads the file.")
final class RunCommand implements Callable<Integer> {
  private static final long STOP_WITHIN_MILLIS = 1700;

  @Mixin private ConfigOption configOption;

  @Override
  public Integer call() {
    CompletableFuture<Gateway> started = new CompletableFuture<>();
    // Each handler runs on a new thread, in place of the JVM's exit. Windows has no HUP.
    Signals.register("HUP", () -> reloadOnSignal(started.join()));
    Config config = configOption.load();
    MemoryPlan.onThisMachine(config).refuseWhatCannotFit(configOption.name());
    try (LiveRecording rehearsal = LiveRecording.toNowhere()) {
      Warmup.run(config, rehearsal::follow);
    }
    CompletableFuture<Boolean> stop = new CompletableFuture<>();
    Signals.register("TERM", () -> stopInTime(stop));
    Signals.register("INT", () -> stopInTime(stop));
    // The recording closes last, so that it holds the farewells of published entities.
    try (LiveRecording recording = LiveRecording.toFolders();
        Gateway gateway = Gateway.start(config, recording::follow);
        AdminServer admin = AdminServer.bind(config.adminSocket(), configOption.name());
        Telemetry telemetry = Telemetry.start(gateway);
        Panel unused =
            Panel.start(
                gateway,
                telemetry::hasFault,
                telemetry::setPanelFault,
                recording::markIfRecording);
        Systemd systemd = new Systemd(System.getenv())) {
      Map<String, AdminServer.Handler> handlers =
          new HashMap<>(AdminCommands.of(gateway, telemetry, configOption::load));
      handlers.put(
          "mark",
          (text, body) ->
              body.write((recording.mark(text) + "\n").getBytes(StandardCharsets.UTF_8)));
      admin.serve(handlers);
      warnOfSmallBuffer(gateway);
      String ports = gateway.describePorts();
      Logger.info("ready: {} ({}, admin socket {})", ports, Transport.name(), admin.path());
      systemd.ready(ports, gateway::framesRun);
      started.complete(gateway);
      CompletableFuture.anyOf(stop, gateway.ended()).join();
    }
    Logger.info("stopped");
    return 0;
  }

  private void reloadOnSignal(Gateway gateway) {
    try {
      AdminCommands.reload(gateway, configOption::load);
    } catch (BadInputException e) {
      Logger.debug(e, "a signal has no sender to tell, and the refusal is in the log");
    }
  }

  /** A broker, a pin or a stalled thread must not hold up the stop. */
  private static void stopInTime(CompletableFuture<Boolean> stop) {
    stop.complete(true);
    CompletableFuture.delayedExecutor(STOP_WITHIN_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
        .execute(() -> Runtime.getRuntime().halt(1));
  }

  private static void warnOfSmallBuffer(Gateway gateway) {
    int asked = gateway.config().lan().receiveBufferBytes();
    int granted = gateway.grantedBufferBytes();
    if (granted < asked) {
      Logger.warn(
          "asked for a receive buffer of {} bytes and got {}, so bursts may be lost; on Linux, run: sysctl -w net.core.rmem_max={}",
          asked,
          granted,
          asked);
    }
  }
}
