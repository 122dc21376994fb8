/** The frame link: its layout, and the picture that a host builds from it. */
package dev.reckoner.frame;
