package dev.reckoner.sim.watch.monitor;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.net.Threads;
import io.prometheus.metrics.exporter.httpserver.MetricsHandler;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows a fleet over MQTT, and serves its page and its figures for Prometheus. */
public final class Monitor implements AutoCloseable {
  /** In the MQTT client's ID, and so in the name of every thread that works for the page. */
  public static final String NAME = "reckoner-monitor";

  /** A query for the history: a number, a slash, and a box's name or nothing. */
  private static final Pattern NUMBER_AND_BOX = Pattern.compile("(?s)(\\d{1,18})/(.*)");

  private final String brokerUrl;
  private final InetSocketAddress listen;
  private final PageServer page;
  private final String historyPlace;
  private final Fleet fleet;
  private final Subscription subscription;
  private final @Nullable PlanHost planHost;
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons(NAME));

  private Monitor(
      MqttSettings broker,
      InetSocketAddress listen,
      @Nullable InetSocketAddress framePort,
      Supplier<HistoryStore> opener)
      throws IOException {
    this.listen = listen;
    brokerUrl = broker.url();
    page = new PageServer(listen, NAME);
    // A monitor that cannot serve its page leaves no trace in the history.
    HistoryStore history;
    try {
      history = opener.get();
    } catch (BadInputException e) {
      page.close();
      throw e;
    }
    historyPlace = history.place();
    fleet = new Fleet(history, Moment.now());
    subscription = new Subscription(broker, fleet);
    planHost = framePort == null ? null : new PlanHost(framePort);
  }

  /**
   * Returns once the page is served. With a {@code framePort}, the page has a plan view. The
   * history is kept in memory.
   */
  public static Monitor start(
      MqttSettings broker, InetSocketAddress listen, @Nullable InetSocketAddress framePort) {
    return start(broker, listen, framePort, HistoryStore::inMemory);
  }

  static Monitor start(
      MqttSettings broker,
      InetSocketAddress listen,
      @Nullable InetSocketAddress framePort,
      Supplier<HistoryStore> history) {
    try {
      return new Monitor(broker, listen, framePort, history).serve();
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
    addHistory("/events.json", (beforeId, box) -> fleet.rows(box, beforeId));
    addHistory("/charts.json", (spanS, box) -> fleet.charts(box, spanS, Moment.now()));
    if (planHost != null) {
      PlanHost host = planHost;
      page.addJson("/plan.json", unused -> host.plan(fleet.views(Moment.now())));
    }
    page.start();
    subscription.start();
    var unused = clock.scheduleWithFixedDelay(this::advance, 1, 1, TimeUnit.SECONDS);
    return this;
  }

  /** A query that is not of the right form is taken for 0 and a box's name. */
  private void addHistory(String path, BiFunction<Long, String, Object> answer) {
    page.addJson(
        path,
        query -> {
          Matcher parts = NUMBER_AND_BOX.matcher(query);
          return parts.matches()
              ? answer.apply(Long.valueOf(parts.group(1)), parts.group(2))
              : answer.apply(0L, query);
        });
  }

  private void advance() {
    subscription.report();
    fleet.advance(Moment.now());
  }

  private Overview overview(String wantedBox) {
    return Overview.of(
        fleet, brokerUrl, subscription.problem(), planHost != null, wantedBox, Moment.now());
  }

  public Fleet.Tally tally() {
    return fleet.tally();
  }

  /** False while the broker is away or hung. */
  public boolean isSubscribed() {
    return subscription.problem() == null;
  }

  String historyPlace() {
    return historyPlace;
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
    page.close();
    clock.shutdown();
    // Before the subscription, whose end would be written down as the loss of the broker.
    fleet.close();
    subscription.close();
    if (planHost != null) {
      planHost.close();
    }
  }
}
