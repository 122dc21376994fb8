package dev.reckoner.sim.traffic;

import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Function;

/** A new pcap file of made-up traffic. The same PDUs at the same times give the same bytes. */
public final class CaptureFile {
  /** 198.51.100.255:3000. It only labels the packets. */
  private static final long DESTINATION = Endpoint.of(0xC633_64FF, 3000);

  /** 2020-01-01. */
  private static final long START_NANOS = 1_577_836_800L * Nanos.SECOND;

  private final Path file;
  private final PcapWriter writer;

  private CaptureFile(Path file, PcapWriter writer) {
    this.file = file;
    this.writer = writer;
  }

  /**
   * Makes the file from what {@code fill} adds, and returns its result. If that fails, no file is
   * left. Refuses to replace a file, which may be somebody's only recording.
   */
  public static <T> T write(Path file, Function<CaptureFile, T> fill) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadInputException(file + ": already exists; remove it or name another file");
    }
    try {
      return OutputFile.write(
          file,
          out -> {
            try (PcapWriter writer = new PcapWriter(out)) {
              return fill.apply(new CaptureFile(file, writer));
            }
          });
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }

  /** The sender's address is made from its DIS application number. */
  public void add(byte[] data, int at, int length, long nanos) {
    long source = Application.endpoint(EntityKey.application(EntityStatePdu.key(data, at)));
    try {
      writer.write(START_NANOS + nanos, source, DESTINATION, data, at, length);
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }
}
