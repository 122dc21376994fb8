package dev.reckoner.telemetry;

import dev.reckoner.config.MqttSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.SocketFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The socket of either Paho client, from which it reads nothing until it has written.
 *
 * <p>Paho starts its reader, and polls until it sees that thread running. If the peer hangs up at
 * once, as a tunnel to a dead broker does, the reader has already ended, and each attempt leaves
 * one more thread polling for ever. A broker that refuses a certificate hangs up just after the TLS
 * handshake, so this socket does the handshake itself and holds back only what follows it.
 */
final class BrokerSocket extends Socket {
  private final CompletableFuture<Boolean> mayRead = new CompletableFuture<>();
  private final @Nullable SSLSocketFactory tls;
  private volatile Socket wire = new Socket();

  private BrokerSocket(@Nullable SSLSocketFactory tls) {
    this.tls = tls;
  }

  /** The broker's URL for Paho. It always says tcp://, because any TLS is this socket's work. */
  static String url(MqttSettings settings) {
    return settings.url().replace("ssl://", "tcp://");
  }

  /** Paho asks only for sockets that are not connected yet. */
  static SocketFactory factory(MqttSettings settings) throws IOException {
    SSLSocketFactory tls = settings.isTls() ? Tls.sockets(settings) : null;
    return new SocketFactory() {
      @Override
      public Socket createSocket() {
        return new BrokerSocket(tls);
      }

      @Override
      public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Socket createSocket(String host, int port, InetAddress own, int ownPort) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Socket createSocket(InetAddress host, int port, InetAddress own, int ownPort) {
        throw new UnsupportedOperationException();
      }
    };
  }

  @Override
  public void connect(SocketAddress address, int timeoutMillis) throws IOException {
    // Paho writes a large message in parts, and the last would wait 40 ms for an acknowledgement.
    wire.setTcpNoDelay(true);
    wire.connect(address, timeoutMillis);
    if (tls != null) {
      String host = ((InetSocketAddress) address).getHostString();
      SSLSocket secured = (SSLSocket) tls.createSocket(wire, host, wire.getPort(), true);
      wire = secured;
      SSLParameters parameters = secured.getSSLParameters();
      // This makes the JDK check that the broker's certificate names the host.
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      // By itself, the JDK tells the broker which name it wants only if that name has a dot.
      if (!host.equals(secured.getInetAddress().getHostAddress())) {
        parameters.setServerNames(List.of(new SNIHostName(host)));
      }
      secured.setSSLParameters(parameters);
      secured.setSoTimeout(timeoutMillis);
      secured.startHandshake();
    }
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new ProxyInputStream(wire.getInputStream()) {
      @Override
      protected void beforeRead(int length) {
        mayRead.join();
      }
    };
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    return new ProxyOutputStream(wire.getOutputStream()) {
      @Override
      protected void beforeWrite(int length) {
        mayRead.complete(true);
      }
    };
  }

  @Override
  public synchronized void setSoTimeout(int millis) throws SocketException {
    wire.setSoTimeout(millis);
  }

  /** The MQTT 5 client calls this just before {@link #close}, and would skip that if this threw. */
  @Override
  public void shutdownInput() {}

  @Override
  public synchronized void close() throws IOException {
    mayRead.complete(true);
    wire.close();
  }
}
