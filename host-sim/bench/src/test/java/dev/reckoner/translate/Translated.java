package dev.reckoner.translate;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.config.Config;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;

/** What a real box, in pass-through, gives a DIS host of each datagram from the LAN. */
final class Translated {
  private final Box box = new Box(BoxSettings.DEFAULT);
  private byte[] sent = new byte[0];

  /** The keys are those of the host's table. */
  Translated(String keys) {
    Config.DisHost host =
        Config.parse(
                "[[dis_host]]\nname = 'a'\nlisten = '127.0.0.1:1'\nsend_to = '127.0.0.1:2'\n"
                    + keys)
            .disHosts()
            .get(0);
    box.addDisHost(
        host.name(),
        host.settings(),
        (data, at, length, nanos) -> {
          sent = Arrays.copyOfRange(data, at, at + length);
          return true;
        },
        0);
    box.setPassThrough(true);
  }

  /** Empty if the host gets nothing. */
  byte[] of(byte[] datagram) {
    sent = new byte[0];
    box.receiveFromLan(datagram, 0, datagram.length, Endpoint.of(0x7F00_0001, 3000), 0);
    return sent;
  }

  static byte[] sample(String name) throws IOException {
    return Files.readAllBytes(Needs.shared("captures/pdus/" + name + ".raw"));
  }
}
