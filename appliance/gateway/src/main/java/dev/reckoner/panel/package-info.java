/** The front panel on a board's GPIO pins: its lights, its button and its pulse for each frame. */
package dev.reckoner.panel;
