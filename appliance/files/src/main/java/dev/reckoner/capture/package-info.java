/**
 * Reads the UDP datagrams out of pcap and pcapng files and other recorders' logs, and writes
 * datagrams as pcap.
 */
package dev.reckoner.capture;
