package dev.reckoner.runtime;

import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.input.Addresses;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Saves the recorder as a capture that Wireshark opens. */
public final class Dump {
  /** Wireshark takes this port for DIS without being told. */
  private static final int DIS_PORT = 3000;

  private Dump() {}

  /**
   * Returns how many datagrams it wrote. Callers take turns, since the pages that a dump has yet to
   * write cannot be used again, and memory is kept for one such set.
   */
  public static synchronized int write(Gateway gateway, boolean rejectedOnly, OutputStream out)
      throws IOException {
    gateway.memory().setRecorderCopied(true);
    try {
      return writeCopy(gateway, rejectedOnly, out);
    } finally {
      gateway.memory().setRecorderCopied(false);
    }
  }

  private static int writeCopy(Gateway gateway, boolean rejectedOnly, OutputStream out)
      throws IOException {
    long utcOffsetNanos = gateway.call(box -> box.world().utcOffsetNanos()).join();
    long destination =
        Addresses.endpoint(new InetSocketAddress(gateway.lanAddress().getAddress(), DIS_PORT));
    int datagrams = 0;
    try (DatagramStream recorded =
            gateway.call(box -> box.recorder().snapshot(rejectedOnly)).join();
        PcapWriter pcap = new PcapWriter(CloseShieldOutputStream.wrap(out))) {
      for (; recorded.next(); datagrams++) {
        pcap.write(
            recorded.timeNanos() + utcOffsetNanos,
            recorded.source(),
            destination,
            recorded.data(),
            recorded.offset(),
            recorded.length());
      }
    }
    return datagrams;
  }
}
