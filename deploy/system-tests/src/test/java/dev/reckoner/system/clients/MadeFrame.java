package dev.reckoner.system.clients;

import dev.reckoner.frame.Coordinates;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The records of one frame of version 2, written from the format's tables and not by the box's
 * code. Each entity is 1:1:number of exercise 1.
 */
final class MadeFrame {
  private final List<byte[]> removals = new ArrayList<>();
  private final List<byte[]> descriptions = new ArrayList<>();
  private final List<byte[]> poses = new ArrayList<>();
  private final List<byte[]> parts = new ArrayList<>();
  private final List<byte[]> pdus = new ArrayList<>();
  private final Fields runs = new Fields();
  private int axes;
  private int request;
  private int growth;

  /** By how many entities this frame changes the picture. */
  int growth() {
    return growth;
  }

  MadeFrame axes(Coordinates coordinates) {
    axes = coordinates.code();
    return this;
  }

  MadeFrame answering(int number) {
    request = number;
    return this;
  }

  MadeFrame remove(int index, int number) {
    growth--;
    removals.add(new Fields().u32(index).u8(1, 1).u16(1, 1, number).to(16).bytes());
    return this;
  }

  /** A new entity with no parts, and no pose as yet. */
  MadeFrame add(int index, int number) {
    return add(index, number, "E" + number, 0, 0);
  }

  MadeFrame add(int index, int number, String marking, int appearance, int partCount) {
    growth++;
    return change(index, number, marking, appearance, partCount);
  }

  MadeFrame change(int index, int number, String marking, int appearance, int partCount) {
    descriptions.add(
        new Fields()
            .u32(index)
            .u8(1, 1)
            .u16(1, 1, number)
            .u32(appearance)
            .to(36)
            .u8(1)
            .text(marking)
            .to(48)
            .u8(partCount)
            .to(56)
            .bytes());
    return this;
  }

  MadeFrame pose(int index, double[] position, double[] velocity) {
    poses.add(new Fields().u32(index).to(16).f64(position).f32(velocity).to(56).bytes());
    return this;
  }

  /** A piece that starts at this x, and moves along x at 100 m/s. */
  MadeFrame flying(int index, double x) {
    return piece(2, 0, 1, new Fields().u32(index).f64(x, 0, 0).f32(100, 0, 0).f32(0, 0, 0));
  }

  MadeFrame piece(int position, int velocity, int orientation, Fields record) {
    return run(new Fields().u8(1, position, velocity, orientation), record);
  }

  /** A run of one record. */
  MadeFrame run(int kind, Fields record) {
    return run(new Fields().u8(kind).to(4), record);
  }

  private MadeFrame run(Fields start, Fields record) {
    runs.add(start.u16(record.bytes().length, 1).add(record.bytes()).aligned().bytes());
    return this;
  }

  MadeFrame period(long nanos) {
    return run(5, new Fields().i64(nanos));
  }

  static Fields partRecord(int index, int number, int type, double value) {
    return new Fields().u32(index).u8(number).to(8).u32(type).f32(value).to(32);
  }

  MadeFrame part(int index, int number, int type, double value) {
    parts.add(partRecord(index, number, type, value).bytes());
    return this;
  }

  MadeFrame pdu(byte[] pdu) {
    pdus.add(new Fields().u32(pdu.length, 0).add(pdu).aligned().bytes());
    return this;
  }

  byte[] bytes(int sequence, long timeNanos, int entities) {
    Fields body = new Fields();
    Stream.of(removals, descriptions, List.of(runs.bytes()), poses, parts, pdus)
        .flatMap(List::stream)
        .forEach(body::add);
    return new Fields()
        .u32(96 + body.bytes().length)
        .text("RKNR")
        .u16(2, axes)
        .u32(sequence)
        .i64(timeNanos, timeNanos)
        .u32(request, 96)
        .u32(removals.size(), descriptions.size(), poses.size(), parts.size(), pdus.size())
        .u32(entities, 1024, runs.bytes().length)
        .f64(36, -117, 0)
        .add(body.bytes())
        .bytes();
  }
}
