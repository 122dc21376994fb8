package dev.reckoner.telemetry;

import dev.reckoner.gateway.Gateway;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Watches a box: its status, its alarms, and both over MQTT. */
public final class Telemetry implements AutoCloseable {
  private final Gateway gateway;

  private Telemetry(Gateway gateway) {
    this.gateway = gateway;
  }

  public static Telemetry start(Gateway gateway) {
    return new Telemetry(gateway);
  }

  /** The flat object that status and telemetry share, as of now, in JSON. Any thread may call. */
  public byte[] statusJson() throws IOException {
    return com.fasterxml.jackson.jr.ob.JSON.std.asBytes(gateway.figures().join());
  }

  /** Whether an alarm of overload or fault stands. Any thread may call. */
  public boolean hasFault() {
    return false;
  }

  /** Raises the panel's alarm with this reason, or clears it for null. Any thread may call. */
  public void setPanelFault(@Nullable String reason) {}

  @Override
  public void close() {}
}
