package dev.reckoner.poses;

import dev.reckoner.reckoning.Poses;

/** Turns a batch of ECEF poses into other axes, in place. Attitudes are quaternions. */
interface Projection {
  void apply(Poses poses, int count);
}
