package dev.reckoner.capture;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.recording.Bookmark;
import dev.reckoner.recording.Gap;
import dev.reckoner.recording.Recording;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Streams the UDP datagrams of a pcap or pcapng capture, a recording or another recorder's log.
 *
 * <p>A file that is no capture, or is damaged, throws {@link BadInputException} from {@code open}
 * or {@link #next}. Whatever else is wrong with it is in {@link #warnings}.
 */
public final class CaptureReader implements DatagramStream {
  /** Cards with several queues reorder packets by less than this as a matter of course. */
  private static final long ORDER_TOLERANCE_NANOS = 100 * Nanos.MILLISECOND;

  private final String name;
  private final Flaws flaws = new Flaws();
  private final DisPorts disPorts = new DisPorts();
  private PacketFile file;
  private UdpDecoder udp;
  private @Nullable Recording recording;
  private boolean onlyDis;
  private long startEpochNanos = PacketFile.NO_TIME;
  private long timeNanos;
  private long packets;
  private long otherDatagrams;
  private boolean ended;
  private boolean cutOff;

  private CaptureReader(String name, PacketFile file) {
    this.name = name;
    this.file = file;
    udp = new UdpDecoder(file, flaws);
  }

  /** Opens a file, or the folder of a recording. */
  public static CaptureReader open(Path path) {
    try {
      Recording recording = Recording.open(path);
      if (recording != null) {
        CaptureReader reader = open(recording.streamFrom(0), path.toString());
        reader.recording = recording;
        reader.startEpochNanos = recording.startEpochNanos();
        return reader;
      }
      return open(Files.newInputStream(path), path.toString());
    } catch (IOException e) {
      throw BadInputException.forFile(path, e);
    }
  }

  /** Takes over {@code in}, which needs no buffering. Messages start with {@code name}. */
  public static CaptureReader open(InputStream in, String name) {
    try {
      return new CaptureReader(name, PacketFile.open(new CaptureInput(in), name));
    } catch (IOException e) {
      IOUtils.closeQuietly(in);
      String why = e instanceof EOFException ? "cut off inside its header" : e.getMessage();
      throw new BadInputException(name + ": " + why, e);
    }
  }

  /** Leaves out datagrams sent to any other port, and takes this one to carry DIS. */
  public CaptureReader onlyPort(int port) {
    if (port < 1 || port > 0xFFFF) {
      throw new BadInputException("a UDP port is from 1 to 65535, not " + port);
    }
    udp.wantedPort = port;
    disPorts.add(port);
    return this;
  }

  /**
   * Leaves out DNS, NTP and other UDP that is plainly not DIS. Malformed DIS stays in, as does all
   * that a box recorded, since it came to a port for DIS.
   */
  public CaptureReader onlyDis() {
    onlyDis = recording == null;
    return this;
  }

  /**
   * Lets a recording leave out what does not matter to the picture at this time or later. Call it
   * before the first {@link #next}, and still run every datagram through a world. The world must
   * have the default timeouts.
   */
  public void seek(long nanos) {
    if (packets > 0) {
      throw new IllegalStateException("a seek must come before the first datagram");
    }
    // The index knows nothing of ports, so what it keeps may be on one that is left out.
    if (recording != null && udp.wantedPort == UdpDecoder.ANY_PORT) {
      IOUtils.closeQuietly(file.input);
      file = open(recording.streamFrom(nanos), name).file;
      udp = new UdpDecoder(file, flaws);
    }
  }

  /** Whether {@link #seek} has left anything out. */
  public boolean hasSkipped() {
    return recording != null && recording.hasSkipped();
  }

  /** Whether a new reader that seeks the later time gets there sooner than one at the earlier. */
  public boolean isWorthSeeking(long fromNanos, long toNanos) {
    return recording != null
        && udp.wantedPort == UdpDecoder.ANY_PORT
        && recording.hasCheckpointsBetween(fromNanos, toNanos);
  }

  /** The losses and restarts of a recording, in order. Other captures tell of none. */
  public List<Gap> gaps() {
    return recording == null ? List.of() : recording.gaps();
  }

  /** A recording's bookmarks, in order. Other captures have none. */
  public List<Bookmark> bookmarks() {
    return recording == null ? List.of() : recording.bookmarks();
  }

  /** The time of the last packet, if that is known without reading through. */
  public OptionalLong durationNanos() {
    return recording == null ? OptionalLong.empty() : OptionalLong.of(recording.durationNanos());
  }

  @Override
  public boolean next() {
    while (nextPacket()) {
      if (!udp.decode()) {
        continue;
      }
      if (onlyDis && !disPorts.isDis(udp)) {
        otherDatagrams++;
        continue;
      }
      advanceTime();
      return true;
    }
    return false;
  }

  private boolean nextPacket() {
    if (ended) {
      return false;
    }
    try {
      if (file.next()) {
        packets++;
        if (startEpochNanos == PacketFile.NO_TIME) {
          startEpochNanos = file.epochNanos;
        }
        return true;
      }
    } catch (EOFException e) {
      cutOff = true;
    } catch (IOException e) {
      ended = true;
      throw new BadInputException(
          name + ": damaged after packet " + packets + ": " + e.getMessage(), e);
    }
    ended = true;
    udp.finish();
    return false;
  }

  private void advanceTime() {
    if (file.epochNanos == PacketFile.NO_TIME) {
      flaws.add(Flaw.UNTIMED);
      return;
    }
    long recordedNanos = file.epochNanos - startEpochNanos;
    if (recordedNanos < timeNanos - ORDER_TOLERANCE_NANOS) {
      flaws.add(Flaw.OUT_OF_ORDER);
    }
    timeNanos = Math.max(timeNanos, recordedNanos);
  }

  /** Counted from the file's first packet of any kind, as Wireshark's Time column is. */
  @Override
  public long timeNanos() {
    return timeNanos;
  }

  @Override
  public byte[] data() {
    return udp.data;
  }

  @Override
  public int offset() {
    return udp.offset;
  }

  @Override
  public int length() {
    return udp.length;
  }

  /** An IPv6 sender has the address 0.0.0.0, with its real port. */
  @Override
  public long source() {
    return udp.source;
  }

  /** As an {@link Endpoint}, with the address 0.0.0.0 if it is IPv6 or was not recorded. */
  public long destination() {
    return Endpoint.of(udp.destinationAddress, udp.destinationPort);
  }

  public int destinationPort() {
    return udp.destinationPort;
  }

  /** When time 0 was, in nanoseconds since 1970; empty until a packet with a time is read. */
  public OptionalLong startEpochNanos() {
    return startEpochNanos == PacketFile.NO_TIME
        ? OptionalLong.empty()
        : OptionalLong.of(startEpochNanos);
  }

  /**
   * Whether {@link #startEpochNanos} is a true time. Most recorders' logs have none, so they and
   * what is cut from them count from the start of 1970.
   */
  public boolean hasDate() {
    return startEpochNanos >= PacketFile.UNDATED_NANOS;
  }

  /** Packets of every kind read so far, which is Wireshark's number for the current one. */
  public long packets() {
    return packets;
  }

  /** Datagrams that {@link #onlyDis} has left out so far. */
  public long otherDatagrams() {
    return otherDatagrams;
  }

  public long count(Flaw flaw) {
    return flaws.count(flaw);
  }

  /** One line, starting with the file's name, for each kind of thing wrong with it so far. */
  public List<String> warnings() {
    List<String> lines = new ArrayList<>(file.warnings());
    if (recording != null) {
      lines.addAll(recording.warnings());
    }
    lines.addAll(flaws.describe());
    if (cutOff) {
      lines.add("cut off after packet " + packets + "; read up to there");
    }
    lines.replaceAll(line -> name + ": " + line);
    return lines;
  }

  @Override
  public void close() {
    ended = true;
    IOUtils.closeQuietly(file.input);
  }
}
