package dev.reckoner.sim.watch.monitor;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.BrokerLink;
import dev.reckoner.telemetry.Topic;
import io.prometheus.metrics.exporter.httpserver.MetricsHandler;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Follows a fleet over MQTT, and serves its page and its figures for Prometheus. */
public final class Monitor implements AutoCloseable {
  /** In the MQTT client's ID, and so in the name of every thread that works for the page. */
  public static final String NAME = "reckoner-monitor";

  private final Fleet fleet = new Fleet();
  private final String brokerUrl;
  private final InetSocketAddress listen;
  private final PageServer page;
  private final BrokerLink<BrokerConnection> link;
  private final @Nullable PlanHost planHost;
  private volatile boolean subscribed;

  private Monitor(
      MqttSettings broker, InetSocketAddress listen, @Nullable InetSocketAddress framePort)
      throws IOException {
    this.listen = listen;
    brokerUrl = broker.url();
    page = new PageServer(listen, NAME);
    String clientId = NAME + "-" + UUID.randomUUID().toString().substring(0, 6);
    link =
        new BrokerLink<>(
            brokerUrl, () -> BrokerConnection.open(broker, clientId, null), this::follow);
    planHost = framePort == null ? null : new PlanHost(framePort);
  }

  /** Returns once the page is served. With a {@code framePort}, the page has a plan view. */
  public static Monitor start(
      MqttSettings broker, InetSocketAddress listen, @Nullable InetSocketAddress framePort) {
    try {
      return new Monitor(broker, listen, framePort).serve();
    } catch (IOException e) {
      throw new BadInputException(
          "cannot serve the page at " + Addresses.format(listen) + ": " + e.getMessage(), e);
    }
  }

  private Monitor serve() {
    PrometheusRegistry registry = new PrometheusRegistry();
    registry.register(new FleetMetrics(fleet, this::isSubscribed));
    page.add("/metrics", new MetricsHandler(registry));
    page.addJson("/fleet.json", this::overview);
    if (planHost != null) {
      PlanHost host = planHost;
      page.addJson("/plan.json", unused -> host.plan(fleet.views(System.nanoTime())));
    }
    page.start();
    link.start();
    return this;
  }

  private void follow(BrokerConnection connection) throws IOException {
    try {
      for (Topic topic : Topic.values()) {
        // The next telemetry is a second away, so none is worth sending again.
        connection.subscribe(
            topic.of("+"),
            topic == Topic.TELEMETRY ? 0 : 1,
            (name, payload) -> fleet.accept(name, payload, System.nanoTime()));
      }
      subscribed = true;
      while (link.awaitWork()) {
        connection.check();
      }
    } finally {
      subscribed = false;
    }
  }

  private Overview overview(String wantedBox) {
    return Overview.of(
        fleet,
        brokerUrl,
        subscribed ? null : link.problem(),
        planHost != null,
        wantedBox,
        System.nanoTime());
  }

  public Fleet.Tally tally() {
    return fleet.tally();
  }

  public boolean isSubscribed() {
    return subscribed;
  }

  /** The page's address, ending in a slash. */
  public String url() {
    InetAddress host = listen.getAddress();
    return "http://"
        + (host.isAnyLocalAddress() ? "127.0.0.1" : host.getHostAddress())
        + ":"
        + page.port()
        + "/";
  }

  @Override
  public void close() {
    link.close();
    page.close();
    if (planHost != null) {
      planHost.close();
    }
  }
}
