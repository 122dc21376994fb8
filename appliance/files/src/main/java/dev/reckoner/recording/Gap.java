package dev.reckoner.recording;

/**
 * Traffic that the box did not record, at about this time from time 0.
 *
 * @param datagrams how many, or 0 if that is not known
 */
public record Gap(long timeNanos, long datagrams, String why) {}
