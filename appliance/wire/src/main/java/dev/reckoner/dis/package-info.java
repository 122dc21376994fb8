/** The layouts of DIS PDUs, read and written in place. */
package dev.reckoner.dis;
