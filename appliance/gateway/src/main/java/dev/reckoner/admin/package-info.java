/**
 * The Unix socket through which commands such as {@code status}, {@code why} and {@code dump} reach
 * a running box. Both of its ends are here, with what the box does for each command.
 */
package dev.reckoner.admin;
