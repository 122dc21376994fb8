package dev.reckoner.recording;

/** A moment that a user marked, counted from time 0. The text is theirs, and may hold anything. */
public record Bookmark(long timeNanos, String text) {}
