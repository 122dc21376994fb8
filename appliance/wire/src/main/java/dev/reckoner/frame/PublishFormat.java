package dev.reckoner.frame;

/**
 * Offsets and sizes of the messages by which a host publishes, counted from a message's start.
 * docs/frame-format.md explains them.
 */
public final class PublishFormat {
  public static final int TYPE_DESCRIPTION = 5;
  public static final int TYPE_POSE = 6;
  public static final int TYPE_END = 7;
  public static final int TYPE_SHOT = 8;

  /** A description, a pose and an end all name their entity in the same place. */
  public static final int EXERCISE = 9;

  public static final int ID = 10;

  /** DIS keeps the numbers above these for "all" and the like. The least of each is 1. */
  public static final int MAX_SITE_OR_APPLICATION = 65_534;

  public static final int MAX_ENTITY_NUMBER = 65_533;

  public static final int DESCRIPTION_BYTES = 72;
  public static final int DESCRIPTION_FORCE = 8;
  public static final int DESCRIPTION_APPEARANCE = 16;
  public static final int DESCRIPTION_CAPABILITIES = 20;
  public static final int DESCRIPTION_TYPE = 24;
  public static final int DESCRIPTION_ALTERNATIVE_TYPE = 32;
  public static final int DESCRIPTION_MARKING = 40;
  public static final int DESCRIPTION_ALGORITHM = 52;
  public static final int DESCRIPTION_DIS_VERSION = 53;
  public static final int DESCRIPTION_THRESHOLD_M = 56;
  public static final int DESCRIPTION_THRESHOLD_DEGREES = 60;
  public static final int DESCRIPTION_HEARTBEAT_S = 64;
  public static final int MARKING_BYTES = 11;

  /** A pose without its parts, which follow it. */
  public static final int POSE_BYTES = 96;

  public static final int POSE_GIVEN = 8;
  public static final int POSE_TIME = 16;
  public static final int POSE_POSITION = 24;
  public static final int POSE_ORIENTATION = 48;
  public static final int POSE_VELOCITY = 60;
  public static final int POSE_ACCELERATION = 72;
  public static final int POSE_ANGULAR_VELOCITY = 84;

  /** The bits of {@link #POSE_GIVEN}. */
  public static final int GIVES_VELOCITY = 1;

  public static final int GIVES_ACCELERATION = 2;
  public static final int GIVES_ANGULAR_VELOCITY = 4;

  public static final int PART_BYTES = 12;
  public static final int PART_TYPE = 0;
  public static final int PART_VALUE = 4;
  public static final int PART_ATTACHED_TO = 8;
  public static final int MAX_PARTS = 127;

  public static final int END_BYTES = 16;

  public static final int SHOT_BYTES = 88;
  public static final int SHOT_RECORD = 8;

  private PublishFormat() {}
}
