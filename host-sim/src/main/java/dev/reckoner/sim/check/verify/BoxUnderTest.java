package dev.reckoner.sim.check.verify;

import dev.reckoner.dis.DatagramStream;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * A box that a scenario runs against, joined to the scenario's hosts. Times count from its start.
 */
interface BoxUnderTest extends AutoCloseable {
  /** Returns once the box and its hosts have done all that comes up to this time. */
  void runUntil(long nanos) throws IOException;

  /** Puts a datagram on the box's LAN, having told {@code onSend} the time, which may be late. */
  void receive(DatagramStream datagram, LongConsumer onSend) throws IOException;

  void setStalled(String frameHost, boolean stalled);

  /** What went wrong around the box, in lines for the report. */
  List<String> notes();

  @Override
  default void close() throws IOException {}
}
