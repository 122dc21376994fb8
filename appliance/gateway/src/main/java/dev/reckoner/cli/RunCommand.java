package dev.reckoner.cli;

import dev.reckoner.admin.AdminServer;
import dev.reckoner.config.Config;
import dev.reckoner.gateway.Gateway;
import dev.reckoner.gateway.Warmup;
import dev.reckoner.net.Transport;
import dev.reckoner.telemetry.Telemetry;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Runs the box until it is stopped.")
final class RunCommand implements Callable<Integer> {
  private static final long STOP_WITHIN_MILLIS = 1500;

  @Mixin private ConfigOption configOption;

  @Override
  public Integer call() {
    Config config = configOption.load();
    Warmup.run(config);
    CountDownLatch closed = new CountDownLatch(1);
    try (Gateway gateway = Gateway.start(config);
        AdminServer admin = AdminServer.bind(config.adminSocket(), configOption.name());
        Telemetry telemetry = Telemetry.start(gateway)) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(gateway, closed), "stop"));
      admin.serve(AdminCommands.of(gateway, telemetry, configOption::load));
      warnOfSmallBuffer(gateway);
      Logger.info(
          "ready: {} ({}, admin socket {})",
          gateway.describePorts(),
          Transport.name(),
          admin.path());
      gateway.ended().join();
    } finally {
      closed.countDown();
    }
    return 0;
  }

  private static void stop(Gateway gateway, CountDownLatch closed) {
    gateway.close();
    try {
      closed.await(STOP_WITHIN_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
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
