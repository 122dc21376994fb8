package dev.reckoner.sim.predict.network;

import java.util.SplittableRandom;

/** A medium that carries each station's packets to all the others. */
public interface Network {
  /** Stations are numbered from 0. */
  void send(int station, Packet packet);

  NetworkUsage usage();

  /** What builds a network once its number of stations is known. */
  interface Spec {
    Network build(Agenda agenda, int stations, SplittableRandom random);
  }

  static long transmitNanos(int bits, double bandwidthMbps) {
    return Math.round(bits * 1000 / bandwidthMbps);
  }
}
