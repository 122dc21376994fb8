package dev.reckoner.disfeed;

/** How deep into the cap a packet may reach. What one leaves is kept for those before it. */
enum Access {
  /** Events, and heartbeats and voice that can be no later. */
  URGENT,
  VOICE,
  ROUTINE
}
