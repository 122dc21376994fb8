/**
 * A recording's folder: writes its segments within a cap on space, indexes them, and reads them
 * from any moment. docs/recording.md describes the files.
 */
package dev.reckoner.recording;
