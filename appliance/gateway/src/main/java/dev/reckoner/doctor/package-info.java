/**
 * The checks behind {@code reckoner doctor}, which examine a machine for running a box and say how
 * to fix what is wrong.
 */
package dev.reckoner.doctor;
