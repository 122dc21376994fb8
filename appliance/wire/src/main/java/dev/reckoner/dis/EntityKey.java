package dev.reckoner.dis;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An entity's identity in one long: exercise, site, application and number, 16 bits each. */
public final class EntityKey {
  /** Equal to no real key. */
  public static final long NONE = -1;

  /** In a receiving ID: every site, application or entity. */
  public static final int ALL = 0xFFFF;

  private static final long ID_BITS = 0xFFFF_FFFF_FFFFL;
  private static final Pattern ID = Pattern.compile("(\\d{1,5}):(\\d{1,5}):(\\d{1,5})");

  private EntityKey() {}

  public static long of(int exercise, int site, int application, int number) {
    return (long) exercise << 48 | (long) site << 32 | (long) application << 16 | number;
  }

  public static long inExercise(int exercise, long id) {
    return (long) exercise << 48 | id(id);
  }

  /** The key without its exercise. */
  public static long id(long key) {
    return key & ID_BITS;
  }

  /** The key of the entity's sender: exercise, site and application, with number 0. */
  public static long sender(long key) {
    return key & ~0xFFFFL;
  }

  public static int exercise(long key) {
    return (int) (key >>> 48);
  }

  public static int site(long key) {
    return (int) (key >>> 32) & 0xFFFF;
  }

  public static int application(long key) {
    return (int) (key >>> 16) & 0xFFFF;
  }

  public static int number(long key) {
    return (int) key & 0xFFFF;
  }

  /** Whether the ID is neither all zeros nor has a wildcard. */
  public static boolean namesOne(long key) {
    return id(key) != 0 && site(key) != ALL && application(key) != ALL && number(key) != ALL;
  }

  /** Whether neither the site nor the application is 0 or a wildcard. */
  public static boolean namesApplication(long key) {
    return site(key) % ALL != 0 && application(key) % ALL != 0;
  }

  /** Whether a receiving ID, with its wildcards, takes in the site and application of a key. */
  public static boolean coversSender(long receiver, long key) {
    return (site(receiver) == ALL || site(receiver) == site(key))
        && (application(receiver) == ALL || application(receiver) == application(key));
  }

  /** As {@code site:application:number}. */
  public static String format(long key) {
    return formatSender(key) + ":" + number(key);
  }

  /** As {@code site:application}. */
  public static String formatSender(long key) {
    return site(key) + ":" + application(key);
  }

  /** Whether the text has the form of an ID. */
  public static boolean isId(String text) {
    Matcher parts = ID.matcher(text.strip());
    return parts.matches()
        && IntStream.rangeClosed(1, 3).allMatch(i -> Integer.parseInt(parts.group(i)) <= ALL);
  }

  /** Reads {@code site:application:number} as an ID without an exercise. */
  public static long parseId(String text) {
    if (!isId(text)) {
      throw new IllegalArgumentException("expected site:application:entity, each from 0 to 65535");
    }
    return Stream.of(text.strip().split(":", -1))
        .mapToLong(Long::parseLong)
        .reduce(0, (id, part) -> id << 16 | part);
  }

  /** Reads {@code site:application} as an ID with entity number 0. */
  public static long parseSender(String text) {
    if (!isId(text.strip() + ":0")) {
      throw new IllegalArgumentException("expected site:application, each from 0 to 65535");
    }
    return parseId(text.strip() + ":0");
  }
}
