package dev.reckoner.telemetry;

import java.util.Locale;

/** What can be wrong with a box, and how long it must last to be raised and to be cleared. */
public enum Alarm {
  OVERLOAD(
      true,
      3,
      5,
      "The box's thread is 90% busy (it clears under 70%), or a host's queue is overflowing"),
  KERNEL_DROPS(true, 1, 5, "The kernel or a network card drops datagrams for lack of room"),
  LATE_FRAMES(true, 3, 5, "Over 10% of frames are late (it clears at 5%)"),
  TABLE_FULL(true, 1, 5, "The entity table is full (it clears under 95%)"),
  ENTITIES_SHED(true, 2, 5, "A host's packet cap cannot carry all of its entities"),
  LATE_PDUS(true, 1, 5, "Something has waited over 2 s for room under a host's packet cap"),
  VOICE_DROPPED(true, 2, 5, "A host's packet cap cannot carry all the voice that it wants"),
  HEAT(true, 3, 10, "The board is at 80 °C (it clears under 75 °C), or its firmware is slowing it"),
  LOW_VOLTAGE(true, 1, 10, "The firmware reports too low a supply voltage"),
  PORT_DOWN(true, 2, 2, "A port is waiting for its network interface"),
  PANEL(true, 1, 1, "The front panel has failed"),
  RECORDING(
      true,
      1,
      3,
      "The recording is losing datagrams, or its disk has failed, is full, is not mounted or is over 2 s behind"),
  MQTT_REFUSED(false, 1, 5, "The broker accepts the login, but refuses the box's messages"),
  SILENT_LAN(false, 12, 1, "No datagram arrives from the LAN"),
  LOST_HOST(
      false,
      2,
      2,
      "A frame host has gone with no goodbye (it is forgotten after 5 minutes), or a DIS host cannot be reached or has nothing listening"),
  NOT_TO_LAN(
      false,
      1,
      2,
      "A host has sent PDUs that did not reach the LAN, because `lan.send_to` is not set or has no route"),
  OTHER_BOX(false, 1, 2, "Another box serves the same host network"),
  ID_CONFLICT(false, 1, 2, "Two simulators both keep sending one entity ID"),
  NO_OWNSHIP(false, 3, 2, "A host has a range or `nearest`, and no live ownship to take it from"),
  PASS_THROUGH(false, 1, 1, "DIS hosts get everything, unfiltered and uncapped");

  private final boolean fault;
  private final int raiseAfterS;
  private final int clearAfterS;
  private final String help;

  Alarm(boolean fault, int raiseAfterS, int clearAfterS, String help) {
    this.fault = fault;
    this.raiseAfterS = raiseAfterS;
    this.clearAfterS = clearAfterS;
    this.help = help;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A fault is the box falling short. A warning is about its surroundings, and may be intended. */
  public boolean isFault() {
    return fault;
  }

  public String severity() {
    return fault ? "fault" : "warning";
  }

  int raiseAfterS() {
    return raiseAfterS;
  }

  int clearAfterS() {
    return clearAfterS;
  }

  public String help() {
    return help;
  }
}
