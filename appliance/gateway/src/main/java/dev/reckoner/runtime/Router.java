package dev.reckoner.runtime;

import dev.reckoner.dis.BundleCursor;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Pdu;
import dev.reckoner.net.UdpOutlet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends each PDU by the outlet for its type. A reload may change the outlets. */
final class Router implements DatagramSink {
  /**
   * Where PDUs go.
   *
   * @param usual null if what no route takes goes nowhere
   */
  record Outlets(@Nullable UdpOutlet usual, Map<Integer, UdpOutlet> byType) {
    List<UdpOutlet> all() {
      return Stream.concat(Stream.ofNullable(usual), byType.values().stream()).distinct().toList();
    }
  }

  private final BundleCursor parts = new BundleCursor();
  private final @Nullable UdpOutlet[] byType = new UdpOutlet[256];
  private UdpOutlet[] all = new UdpOutlet[0];
  private @Nullable UdpOutlet usual;
  private boolean hasRoutes;

  void use(Outlets outlets) {
    usual = outlets.usual();
    hasRoutes = !outlets.byType().isEmpty();
    all = outlets.all().toArray(UdpOutlet[]::new);
    Arrays.setAll(byType, type -> outlets.byType().getOrDefault(type, usual));
  }

  /** The usual outlet, or else that of a route. */
  @Nullable UdpOutlet first() {
    return all.length == 0 ? null : all[0];
  }

  @Override
  public boolean send(byte[] data, int at, int length, long nowNanos) {
    if (!hasRoutes) {
      return send(usual, data, at, length, nowNanos);
    }
    UdpOutlet first = outletOf(data, at, length);
    boolean mixed = false;
    for (parts.reset(data, at, length); parts.next(); ) {
      mixed |= !Objects.equals(first, outletOf(data, parts.at(), parts.length()));
    }
    if (!mixed) {
      return send(first, data, at, length, nowNanos);
    }
    boolean sent = true;
    for (parts.reset(data, at, length); parts.next(); ) {
      sent &=
          send(
              outletOf(data, parts.at(), parts.length()),
              data,
              parts.at(),
              parts.length(),
              nowNanos);
    }
    return sent;
  }

  private @Nullable UdpOutlet outletOf(byte[] data, int at, int length) {
    return length < Pdu.HEADER_BYTES ? usual : byType[Pdu.type(data, at)];
  }

  private boolean send(@Nullable UdpOutlet outlet, byte[] data, int at, int length, long nowNanos) {
    if (outlet == null) {
      return false;
    }
    if (hasRoutes) {
      // A Transmitter must not overtake the state of its entity, which leaves by another socket.
      for (UdpOutlet other : all) {
        if (!other.equals(outlet)) {
          other.flush(nowNanos);
        }
      }
    }
    return outlet.send(data, at, length, nowNanos);
  }

  @Override
  public boolean takesRadioApart() {
    return hasRoutes;
  }

  @Override
  public long flush(long nowNanos) {
    long goneNanos = nowNanos;
    for (UdpOutlet outlet : all) {
      goneNanos = outlet.flush(nowNanos);
    }
    return goneNanos;
  }

  @Override
  public long takeLateFailures() {
    long failures = 0;
    for (UdpOutlet outlet : all) {
      failures += outlet.takeLateFailures();
    }
    return failures;
  }

  @Override
  public String problem(long nowNanos) {
    if (usual == null) {
      return "lan.send_to is not set, so no other simulator hears this box's hosts; set it to the LAN's broadcast address or multicast group";
    }
    for (UdpOutlet outlet : all) {
      String problem = outlet.problem(nowNanos);
      if (!problem.isEmpty()) {
        return problem;
      }
    }
    return "";
  }
}
