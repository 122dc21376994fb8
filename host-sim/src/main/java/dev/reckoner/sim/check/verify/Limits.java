package dev.reckoner.sim.check.verify;

import dev.reckoner.dis.PduClass;
import dev.reckoner.sim.check.verify.Limit.Hosts;
import dev.reckoner.sim.check.verify.Limit.Reading;
import dev.reckoner.sim.hostmodel.Calls;
import dev.reckoner.sim.hostmodel.FrameReadingHost;
import dev.reckoner.sim.hostmodel.ModelHost;
import dev.reckoner.sim.hostmodel.Waits;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Every figure that an {@code [[expect]]} table may bound. */
final class Limits {
  private static final String NOTHING = "nothing reached the host";
  private static final String NO_ENTITY = "the host had no entity to measure";
  private static final String NO_VOICE = "no voice reached the host";

  static final List<Limit> ALL =
      Stream.of(
              packets(),
              deliveries(),
              Stream.of(PduClass.values()).flatMap(Limits::delays),
              picture())
          .flatMap(Function.identity())
          .toList();

  private Limits() {}

  private static Stream<Limit> packets() {
    return Stream.of(
        figure(
            "max_packets_per_second",
            Hosts.DIS,
            host -> ifAny(host.load().messages().mostInOneSecond()),
            NOTHING),
        figure(
            "max_cable_packets_per_second",
            Hosts.ALL,
            host -> ifAny(host.load().cablePackets().mostInOneSecond()),
            NOTHING));
  }

  private static double ifAny(int packets) {
    return packets == 0 ? Double.NaN : packets;
  }

  private static Stream<Limit> deliveries() {
    return Stream.of(
        share(
            "min_events_percent",
            host -> host.events().delivered(),
            host -> host.events().offered(),
            "the traffic had no events for this host"),
        share(
            "min_voice_percent",
            host -> calls(host).packetsHeard(),
            host -> calls(host).packetsOffered(),
            "the traffic had no voice for this host"),
        figure(
            "max_voice_gaps",
            Hosts.ALL,
            host -> calls(host).packetsHeard() == 0 ? Double.NaN : calls(host).gaps(),
            NO_VOICE),
        share(
            "min_whole_calls_percent",
            host -> calls(host).whole(),
            host -> calls(host).whole() + calls(host).cut(),
            NO_VOICE),
        share(
            "min_threats_percent",
            host -> host.lockOns().waits().count(),
            host -> host.lockOns().offered(),
            "no emitter tracked the host's interest.ownship"),
        figure(
            "max_threat_delay_ms",
            Hosts.ALL,
            host -> host.lockOns().waits().maxMs(),
            "the host learnt of no emitter that tracked its interest.ownship"),
        figure(
            "max_heartbeat_gap_s",
            Hosts.DIS,
            ModelHost::heartbeatGapS,
            "the host got no entity twice"));
  }

  private static Calls calls(ModelHost host) {
    return host.deliveries().calls();
  }

  private static Stream<Limit> delays(PduClass pduClass) {
    String name = pduClass.name().toLowerCase(Locale.ROOT);
    String none = "no " + name + " reached the host";
    Function<ModelHost, Waits> waits = host -> host.deliveries().waits(pduClass);
    return Stream.of(
        figure(
            "max_median_" + name + "_delay_ms",
            Hosts.ALL,
            host -> waits.apply(host).medianMs(),
            none),
        figure(
            "max_p99_" + name + "_delay_ms",
            Hosts.ALL,
            host -> waits.apply(host).percentileMs(99),
            none),
        figure("max_" + name + "_delay_ms", Hosts.ALL, host -> waits.apply(host).maxMs(), none));
  }

  private static Stream<Limit> picture() {
    return Stream.of(
        figure(
            "min_entities_percent",
            Hosts.ALL,
            host -> host.accuracy().heldPercent(),
            "no entity reported again after measure_from_s"),
        figure("max_mean_error_m", Hosts.ALL, host -> host.accuracy().meanM(), NO_ENTITY),
        figure("max_p99_error_m", Hosts.ALL, host -> host.accuracy().percentileM(99), NO_ENTITY),
        figure("max_error_m", Hosts.ALL, host -> host.accuracy().maxM(), NO_ENTITY),
        new Limit(
            "max_late_frames_percent",
            Hosts.FRAMES,
            (host, endNanos) -> Reading.of(((FrameReadingHost) host).latePercent(endNanos)),
            NOTHING));
  }

  private static Limit figure(
      String key, Hosts hosts, ToDoubleFunction<ModelHost> figure, String unmeasured) {
    return new Limit(
        key, hosts, (host, endNanos) -> Reading.of(figure.applyAsDouble(host)), unmeasured);
  }

  private static Limit share(
      String key,
      ToLongFunction<ModelHost> part,
      ToLongFunction<ModelHost> whole,
      String unmeasured) {
    return new Limit(
        key,
        Hosts.ALL,
        (host, endNanos) -> Reading.percent(part.applyAsLong(host), whole.applyAsLong(host)),
        unmeasured);
  }
}
