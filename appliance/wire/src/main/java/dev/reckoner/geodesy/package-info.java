/** Places and level axes on the WGS-84 earth. */
package dev.reckoner.geodesy;
