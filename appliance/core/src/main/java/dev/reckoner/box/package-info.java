/**
 * The whole box without its sockets: the one way in for datagrams, the order of each frame, and the
 * hosts' way out to the LAN.
 */
package dev.reckoner.box;
