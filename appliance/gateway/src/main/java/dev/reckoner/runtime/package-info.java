/**
 * A live box: the core joined to its ports and run against the real clock, with its warm-up, its
 * reload and the saving of its recorder.
 */
package dev.reckoner.runtime;
