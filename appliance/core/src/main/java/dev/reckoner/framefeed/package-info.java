/** The feed of a frame host: what has changed since its last frame, and every moving pose. */
package dev.reckoner.framefeed;
