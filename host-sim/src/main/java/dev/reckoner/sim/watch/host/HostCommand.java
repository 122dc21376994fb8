package dev.reckoner.sim.watch.host;

import dev.reckoner.client.ClientOptions;
import dev.reckoner.client.FrameClient;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Picture;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.PictureJson;
import dev.reckoner.sim.watch.Interruption;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "host", description = "A frame host: connects to a box and shows what it gets.")
public final class HostCommand implements Runnable {
  @Option(
      names = "--connect",
      required = true,
      paramLabel = "HOST:PORT",
      description = "The box's frame port.")
  private InetSocketAddress box;

  @Option(names = "--frames", paramLabel = "N", description = "Stop after this many frames.")
  private long frames = Long.MAX_VALUE;

  @Option(
      names = "--json",
      description = "Print the whole picture for each frame, in place of a line a second.")
  private boolean json;

  @Option(
      names = "--request-hz",
      paramLabel = "HZ",
      description = "Ask for each frame at this rate, in place of the box's own.")
  private @Nullable Double requestHz;

  @Option(
      names = "--lead-ms",
      paramLabel = "MS",
      description = "With --request-hz: ask for the world this far ahead. Default: 0.")
  private double leadMs;

  @Option(
      names = "--whole",
      description = "Take whole poses in each frame, in place of compact ones.")
  private boolean whole;

  private long framesInSecond;
  private long pdusInSecond;
  private long nextLineNanos;

  @Override
  public void run() {
    if (frames < 1) {
      throw new BadInputException("--frames must be at least 1");
    }
    if (requestHz == null
        ? leadMs != 0
        : !(requestHz >= 0.1
            && requestHz <= 1000
            && Math.abs(leadMs) <= FrameFormat.MAX_LEAD_MICROS / 1e3)) {
      throw new BadInputException(
          "--request-hz must be from 0.1 to 1000, and --lead-ms within ±10000 and only with it");
    }
    ClientOptions options = ClientOptions.DEFAULT.withCompact(!whole).withName("reckoner-sim host");
    // Ctrl-C lets the client close, and so say goodbye to the box.
    try (Interruption interruption = new Interruption();
        FrameClient client = FrameClient.connect(box, options)) {
      receive(client, interruption);
    } catch (IOException e) {
      throw new BadInputException(Addresses.format(box) + ": " + e.getMessage(), e);
    }
  }

  private void receive(FrameClient client, Interruption interruption) throws IOException {
    PictureJson pictures = new PictureJson(System.out);
    long startNanos = System.nanoTime();
    int awaited = 0;
    for (long frame = 0;
        frame < frames && !interruption.happened() && !System.out.checkError();
        frame++) {
      if (requestHz != null && client.picture().requestNumber() == awaited) {
        LockSupport.parkNanos(startNanos + Nanos.ofSeconds(frame / requestHz) - System.nanoTime());
        awaited = client.request(Duration.ofNanos(Nanos.ofSeconds(leadMs / 1000)));
      }
      Picture picture = client.next();
      if (json) {
        pictures.write(picture, Nanos.toSeconds(picture.timeNanos()));
      } else {
        summarise(picture, frame + 1 == frames);
      }
    }
  }

  private void summarise(Picture picture, boolean last) {
    framesInSecond++;
    pdusInSecond += picture.pdus().size();
    if (picture.timeNanos() >= nextLineNanos || last) {
      System.out.printf(
          Locale.ROOT,
          "%9.2f s  %,9d entities  %4d frames  %,7d other PDUs%n",
          Nanos.toSeconds(picture.timeNanos()),
          picture.size(),
          framesInSecond,
          pdusInSecond);
      framesInSecond = pdusInSecond = 0;
      nextLineNanos = picture.timeNanos() + Nanos.SECOND - Nanos.MILLISECOND;
    }
  }
}
