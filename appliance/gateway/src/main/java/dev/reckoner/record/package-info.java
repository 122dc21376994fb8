/**
 * Records what a live box hears. The box's thread copies datagrams into a {@link
 * dev.reckoner.record.Spool}, and only a {@link dev.reckoner.record.DiskThread} touches the disk.
 */
package dev.reckoner.record;
