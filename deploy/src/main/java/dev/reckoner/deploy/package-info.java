/** The step of the build that makes the manual page and the changelog of the Debian package. */
package dev.reckoner.deploy;
