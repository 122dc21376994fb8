package dev.reckoner.sim.replay;

import dev.reckoner.dis.Endpoint;

/**
 * One whole PDU that tells a newcomer the state of something.
 *
 * @param source the {@link Endpoint} from which its last report came
 * @param destination that to which the report went
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public record Announcement(byte[] pdu, long source, long destination) {}
