package dev.reckoner.runtime;

import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;

/** Saves the recorder as a capture that Wireshark opens. */
public final class Dump {
  /** Wireshark takes this port for DIS without being told. */
  private static final int DIS_PORT = 3000;

  private Dump() {}

  /**
   * Returns how many datagrams it wrote. Only the copying is done on the box's thread. Callers take
   * turns, since memory is kept for one copy.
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
    DatagramStream recorded = gateway.call(box -> box.recorder().snapshot(rejectedOnly)).join();
    long destination =
        Addresses.endpoint(new InetSocketAddress(gateway.lanAddress().getAddress(), DIS_PORT));
    int datagrams = 0;
    try (PcapWriter pcap =
        new PcapWriter(org.apache.commons.io.output.CloseShieldOutputStream.wrap(out))) {
      for (; recorded.next(); datagrams++) {
        // A capture that is built in the heap doubles as it grows, and is copied at the end.
        if (out instanceof ByteArrayOutputStream held
            && !gateway.memory().canSpare(2L * held.size())) {
          throw new BadInputException(
              "the box has too little memory left for a dump; lower diagnosis.recorder_mib");
        }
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
