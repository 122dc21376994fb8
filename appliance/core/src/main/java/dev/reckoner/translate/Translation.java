package dev.reckoner.translate;

import java.util.List;

/**
 * How one DIS host's terms differ from the LAN's. All else in the box is in the LAN's terms.
 *
 * @param hostVersion the version that the host gets, or {@link #AS_IT_CAME}
 * @param lanVersion the version to which the host's older PDUs are raised, or {@link #AS_IT_CAME}
 * @param types for what the host gets; the first rule that matches wins
 * @param ownTypes the same for what the host sends
 */
public record Translation(
    int hostVersion, int lanVersion, IdMap ids, List<TypeRule> types, List<TypeRule> ownTypes) {
  public static final int AS_IT_CAME = 0;

  public static final Translation NONE =
      new Translation(AS_IT_CAME, AS_IT_CAME, IdMap.NONE, List.of(), List.of());

  /** The most that a host's translation adds to its memory, with every table full. */
  public static final int MAX_BYTES = 4 << 20;

  /** Whether the host knows nothing of what version 7 added, such as its long heartbeats. */
  public boolean isForOldHost() {
    return hostVersion != AS_IT_CAME && hostVersion < 7;
  }

  public boolean changesWhatHostGets() {
    return hostVersion != AS_IT_CAME || !ids.equals(IdMap.NONE) || !types.isEmpty();
  }

  public boolean changesWhatHostSends() {
    return lanVersion != AS_IT_CAME || !ids.equals(IdMap.NONE) || !ownTypes.isEmpty();
  }
}
