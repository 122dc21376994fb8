package dev.reckoner.sim.harm;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** How often each of the latest PDUs has come. One that is hours old counts as never sent. */
final class Tally extends LinkedHashMap<ByteBuffer, Integer> {
  private static final long serialVersionUID = 1;
  private static final int REMEMBERED = 30_000;

  @Override
  protected boolean removeEldestEntry(Map.Entry<ByteBuffer, Integer> eldest) {
    return size() > REMEMBERED;
  }
}
