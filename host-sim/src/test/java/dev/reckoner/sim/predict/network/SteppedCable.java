package dev.reckoner.sim.predict.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/**
 * An Ethernet whose stations always have a packet, stepped one bit at a time. Two waves run along
 * the cable, one each way, and a station knows only what is at its own tap. It shares no code with
 * {@link CsmaCd}.
 */
final class SteppedCable {
  private static final int RING = 1024;

  int delivered;
  int givenUp;

  private final int cableBits;
  private final int packetBits;
  private final Random random = new Random(1);
  private final int[] eastward = new int[RING];
  private final int[] westward = new int[RING];
  private final List<Tap> awake = new ArrayList<>();
  private final PriorityQueue<Tap> asleep =
      new PriorityQueue<>(Comparator.comparingInt(tap -> tap.readyAt));

  private static final class Tap {
    int place;
    int readyAt;
    int quietBits;
    int sentBits = -1;
    int endsAfterBits;
    boolean jamming;
    int attempts;
  }

  SteppedCable(int stations, int cableBits, int packetBits) {
    this.cableBits = cableBits;
    this.packetBits = packetBits;
    for (int i = 0; i < stations; i++) {
      Tap tap = new Tap();
      tap.place = random.nextInt(cableBits + 1);
      awake.add(tap);
    }
  }

  void run(int bits) {
    for (int now = 0; now < bits; now++) {
      eastward[-now & (RING - 1)] = westward[(cableBits + now) & (RING - 1)] = 0;
      // A station that backs off need only listen for the last gap before it tries again.
      while (!asleep.isEmpty() && asleep.element().readyAt - 96 <= now) {
        awake.add(asleep.remove());
      }
      for (Tap tap : awake) {
        if (tap.sentBits < 0 && now >= tap.readyAt && tap.quietBits >= 96) {
          tap.sentBits = 0;
          tap.endsAfterBits = 64 + packetBits;
          tap.jamming = false;
        }
        if (tap.sentBits >= 0) {
          eastward[(tap.place - now) & (RING - 1)]++;
          westward[(tap.place + now) & (RING - 1)]++;
        }
      }
      for (int i = awake.size() - 1; i >= 0; i--) {
        if (listen(awake.get(i), now) && awake.get(i).readyAt - 96 > now) {
          asleep.add(awake.remove(i));
        }
      }
    }
  }

  /** Returns whether the station has just stopped sending. */
  private boolean listen(Tap tap, int now) {
    int heard = eastward[(tap.place - now) & (RING - 1)] + westward[(tap.place + now) & (RING - 1)];
    tap.quietBits = heard == 0 ? tap.quietBits + 1 : 0;
    if (tap.sentBits < 0) {
      return false;
    }
    // Its own signal is in both waves.
    if (heard > 2 && !tap.jamming) {
      tap.jamming = true;
      tap.endsAfterBits = Math.max(tap.sentBits, 64) + 32;
    }
    if (++tap.sentBits < tap.endsAfterBits) {
      return false;
    }
    tap.sentBits = -1;
    tap.readyAt = now + 1;
    if (!tap.jamming) {
      delivered++;
      tap.attempts = 0;
    } else if (++tap.attempts == 16) {
      givenUp++;
      tap.attempts = 0;
    } else {
      tap.readyAt += 512 * random.nextInt(1 << Math.min(tap.attempts, 10));
    }
    return true;
  }
}
