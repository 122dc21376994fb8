package dev.reckoner.publish;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.Deviation;
import dev.reckoner.sending.ReportEncoder;
import dev.reckoner.sending.TrueState;

/** Working space that all of a box's published entities share, so that a pose makes no garbage. */
final class Workspace {
  final byte[] pdu = new byte[EntityStatePdu.MAX_BYTES];
  final TrueState state = new TrueState();
  final ReportEncoder encoder = new ReportEncoder();
  final Deviation deviation = new Deviation();
  final ParabolaFit fit = new ParabolaFit();
  final Quaternion turn = new Quaternion();
  final Vector vector = new Vector();
}
