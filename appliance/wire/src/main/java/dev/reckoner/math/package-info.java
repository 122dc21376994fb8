/** Time, vectors, rotations and fast trigonometry. */
package dev.reckoner.math;
