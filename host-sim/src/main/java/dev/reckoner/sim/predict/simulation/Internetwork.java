package dev.reckoner.sim.predict.simulation;

import dev.reckoner.dis.DatagramSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.predict.network.Agenda;
import dev.reckoner.sim.predict.network.Network;
import dev.reckoner.sim.predict.network.Packet;
import dev.reckoner.sim.predict.scenario.Routes;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Carries each PDU over its sender's network, then over the links and the other networks. */
final class Internetwork {
  private static final int SIGNIFICANT_DIGITS = 3;

  private final Scenario scenario;
  private final Agenda agenda;
  private final List<Lan> lans;
  private final List<Routes> routesByOrigin;

  /** Two for each link: the way it was written, then the way back. */
  private final List<Network> links = new ArrayList<>();

  private final Histogram delayNanos = new Histogram(SIGNIFICANT_DIGITS);
  private final long lateNanos;
  private final DatagramSink tap;

  Internetwork(
      Scenario scenario, Agenda agenda, List<Lan> lans, DatagramSink tap, SplittableRandom random) {
    this.scenario = scenario;
    this.agenda = agenda;
    this.lans = lans;
    this.tap = tap;
    lateNanos = Nanos.ofSeconds(scenario.timing().lateMs() / 1000);
    routesByOrigin =
        IntStream.range(0, lans.size())
            .mapToObj(site -> new Routes(scenario.links(), site))
            .toList();
    for (Scenario.Link link : scenario.links()) {
      links.add(link.network().build(agenda, 1, random.split()));
      links.add(link.network().build(agenda, 1, random.split()));
    }
  }

  void send(Report report) {
    Simulator simulator = report.sender.simulator;
    int site = simulator.group.site();
    lans.get(site).network.send(simulator.station, new Crossing(report, site, false));
  }

  /** A PDU on one network: a site's own, or the link that leads to that site. */
  private final class Crossing implements Packet {
    private final Report report;
    private final int site;
    private final boolean onLink;

    Crossing(Report report, int site, boolean onLink) {
      this.report = report;
      this.site = site;
      this.onLink = onLink;
    }

    private int origin() {
      return report.sender.simulator.group.site();
    }

    @Override
    public int bits() {
      return report.sender.simulator.group.packetBits();
    }

    @Override
    public void delivered() {
      Lan lan = lans.get(site);
      if (onLink) {
        lan.network.send(lan.gateway, new Crossing(report, site, false));
      } else {
        measure();
        lan.hear(report, site == origin());
      }
      if (leadsOn()) {
        for (Routes.Hop hop : routesByOrigin.get(origin()).from(site)) {
          links
              .get(2 * hop.link() + (hop.reversed() ? 1 : 0))
              .send(0, new Crossing(report, hop.toSite(), true));
        }
      }
    }

    /** A gateway passes on what it hears from its own site, and what comes in by a link. */
    private boolean leadsOn() {
      return onLink || (site == origin() && !links.isEmpty());
    }

    private void measure() {
      long nanos = agenda.nowNanos() - report.validAtNanos;
      delayNanos.recordValue(nanos);
      report.sender.tally.networkDelayMs.accept(nanos / 1e6);
      report.sender.tally.late += nanos > lateNanos ? 1 : 0;
      if (site == 0 && report.pdu != null) {
        tap.send(report.pdu, 0, report.pdu.length, agenda.nowNanos());
      }
    }

    @Override
    public void lost(boolean senderKnows) {
      report.sender.tally.lost += leadsOn() ? routesByOrigin.get(origin()).sitesFrom(site) : 1;
      if (senderKnows && site == origin() && scenario.sites().get(site).resend()) {
        report.sender.resend();
      }
    }
  }

  void startMeasuring() {
    delayNanos.reset();
    links.forEach(link -> link.usage().clear());
  }

  double delayP99Ms() {
    return delayNanos.getTotalCount() == 0 ? Double.NaN : delayNanos.getValueAtPercentile(99) / 1e6;
  }

  List<Outcome.Medium> media(double seconds) {
    List<Outcome.Medium> media = new ArrayList<>();
    for (int site = 0; site < lans.size(); site++) {
      media.add(Outcome.Medium.of(name(site), lans.get(site).network.usage(), seconds));
    }
    for (int i = 0; i < links.size(); i++) {
      Scenario.Link link = scenario.links().get(i / 2);
      String name =
          i % 2 == 0
              ? name(link.from()) + " to " + name(link.to())
              : name(link.to()) + " to " + name(link.from());
      media.add(Outcome.Medium.of(name, links.get(i).usage(), seconds));
    }
    return media;
  }

  private String name(int site) {
    return scenario.sites().get(site).name();
  }
}
