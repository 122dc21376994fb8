package dev.reckoner.service;

import dev.reckoner.net.Transport;
import dev.reckoner.testing.Needs;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Stands where systemd would, and keeps what a service tells it. */
public final class NotifySocket implements AutoCloseable {
  private final Socket socket;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(4096);
  private final List<String> messages = new ArrayList<>();

  /** The address is a path, or an abstract name after an at sign. */
  public NotifySocket(String address) throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    socket = Socket.newSocketDomainDgram();
    socket.bind(new DomainSocketAddress(address.replace('@', '\0')));
  }

  /** Every message so far. */
  public synchronized List<String> messages() throws IOException {
    for (int length; (length = socket.read(buffer, 0, buffer.capacity())) > 0; ) {
      messages.add(StandardCharsets.UTF_8.decode(buffer.slice(0, length)).toString());
    }
    return List.copyOf(messages);
  }

  public int feeds() throws IOException {
    return Collections.frequency(messages(), "WATCHDOG=1");
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
