package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.PduClass;
import dev.reckoner.sim.report.Table;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The figures of each class's delay, and of what became of voice and threats. */
final class DeliveryColumns {
  record Column(String key, String heading, Table.Cell<ModelHost> cell) {}

  static final List<Column> DELAYS =
      Stream.concat(
              Stream.of(PduClass.values()).flatMap(DeliveryColumns::delays),
              Stream.of(
                  new Column("heartbeat_gap_max_s", "Heartbeat\ngap s", ModelHost::heartbeatGapS)))
          .toList();

  static final List<Column> LOSSES =
      List.of(
          voice("voice_packets_delivered", "Voice packets\ngot", Calls::packetsHeard),
          voice("voice_packets_offered", "\noffered", Calls::packetsOffered),
          voice("calls_whole", "Calls\nwhole", Calls::whole),
          voice("calls_cut", "\ncut", Calls::cut),
          voice("calls_missed", "\nmissed", Calls::missed),
          voice("voice_gaps", "Gaps\nin calls", Calls::gaps),
          new Column("threats_delivered", "Threats\ngot", host -> host.lockOns().waits().count()),
          new Column("threats_offered", "\noffered", host -> host.lockOns().offered()),
          new Column("threat_delay_max_ms", "\nmax ms", host -> host.lockOns().waits().maxMs()));

  private DeliveryColumns() {}

  private static Stream<Column> delays(PduClass pduClass) {
    String name = pduClass.name().toLowerCase(Locale.ROOT);
    String heading = pduClass.name().charAt(0) + name.substring(1);
    return Stream.of(
        new Column(
            name + "_delay_median_ms",
            heading + " ms\nmedian",
            host -> host.deliveries().waits(pduClass).medianMs()),
        new Column(
            name + "_delay_max_ms", "\nmax", host -> host.deliveries().waits(pduClass).maxMs()));
  }

  private static Column voice(String key, String heading, ToLongFunction<Calls> figure) {
    return new Column(key, heading, host -> figure.applyAsLong(host.deliveries().calls()));
  }

  static boolean hadVoiceOrThreats(ModelHost host) {
    return host.deliveries().calls().packetsOffered() + host.lockOns().offered() > 0;
  }
}
