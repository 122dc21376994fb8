package dev.reckoner.memory;

/** A host that holds memory, and can be made to give all of it back. */
public interface Tenant {
  /** The most heap that it can gain before the guard next looks. */
  long surgeBytes();

  /** Its frame buffer, or the one that its first frame will need. */
  long frameBytes();

  /** Leaves the guard and the box, and keeps no reference to its feed. */
  void evict(String reason);
}
