package dev.reckoner.sim.watch.monitor;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "monitor",
    description = "Serves a page that shows every box on an MQTT broker, until it is stopped.")
public final class MonitorCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--broker",
      required = true,
      paramLabel = "URL",
      description = "tcp://HOST:PORT, or ssl://HOST:PORT for TLS.")
  private String broker;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      defaultValue = "127.0.0.1:8080",
      converter = ListenAddress.class,
      description =
          "Where to serve the page, which has no login. Port 0 picks a free one. Default: ${DEFAULT-VALUE}.")
  private InetSocketAddress listen;

  @Option(
      names = "--connect",
      paramLabel = "HOST:PORT",
      description = "A box's frame port, for a live plan view of its entities.")
  private @Nullable InetSocketAddress framePort;

  @Option(
      names = "--history",
      paramLabel = "FOLDER",
      description =
          "Where to keep the last week's alarms and charts. Default: ~/.local/state/reckoner.")
  private @Nullable Path historyFolder;

  @Option(names = "--no-history", description = "Keep them in memory only, and write no file.")
  private boolean noHistory;

  @Option(names = "--username", paramLabel = "NAME", description = "The user name for the broker.")
  private @Nullable String username;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description =
          "Holds the password. Default: the variable " + MqttSettings.PASSWORD_VARIABLE + ".")
  private @Nullable Path passwordFile;

  @Option(
      names = "--ca-file",
      paramLabel = "FILE",
      description = "The authorities to trust, in PEM.")
  private @Nullable Path caFile;

  @Option(names = "--cert-file", paramLabel = "FILE", description = "A client certificate, in PEM.")
  private @Nullable Path certFile;

  @Option(names = "--key-file", paramLabel = "FILE", description = "Its key, in PEM.")
  private @Nullable Path keyFile;

  /** Reads an address to listen on, where port 0 is allowed. */
  public static final class ListenAddress implements CommandLine.ITypeConverter<InetSocketAddress> {
    @Override
    public InetSocketAddress convert(String text) {
      try {
        return Addresses.parse(text);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(text + ": " + e.getMessage());
      }
    }
  }

  @Override
  public Integer call() throws InterruptedException {
    MqttSettings settings =
        new MqttSettings(broker.strip(), username, passwordFile, caFile, certFile, keyFile)
            .checked(
                (key, why) -> new BadInputException("--" + key.replace('_', '-') + ": " + why));
    if (noHistory && historyFolder != null) {
      throw new BadInputException("give --history or --no-history, but not both");
    }
    try (Monitor monitor = Monitor.start(settings, listen, framePort, () -> history(settings))) {
      // Ctrl-C and SIGTERM end the program here, and the box should hear a goodbye.
      Runtime.getRuntime().addShutdownHook(new Thread(monitor::close, "stop-monitor"));
      PrintWriter out = spec.commandLine().getOut();
      out.println("Fleet page: " + monitor.url());
      out.println("Prometheus: " + monitor.url() + "metrics");
      out.println("History:    " + monitor.historyPlace());
      out.flush();
      new CountDownLatch(1).await();
    }
    return 0;
  }

  private HistoryStore history(MqttSettings settings) {
    if (noHistory) {
      return HistoryStore.inMemory();
    }
    return historyFolder == null
        ? HistoryFolder.openOrMakeDo(HistoryFolder.usual(System.getenv()), settings.url())
        : HistoryFolder.open(historyFolder, settings.url());
  }
}
