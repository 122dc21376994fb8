package dev.reckoner.client;

import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.Picture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Sends a host's own entities and shots, and remembers what the box has been told of them. */
final class OwnPublisher {
  private static final int MAX_EVENT = 0xFFFF;

  private final Dialler dialler;
  private final Picture picture;
  private final Map<Long, ByteBuffer> descriptionsSent = new HashMap<>();
  private FrameLink describedOver;
  private int lastEvent;

  OwnPublisher(Dialler dialler, Picture picture) {
    this.dialler = dialler;
    this.picture = picture;
    describedOver = dialler.link();
  }

  boolean publish(OwnEntity entity, long timeNanos) throws IOException {
    ByteBuffer pose = entity.poseMessage(timeNanos, picture.coordinates());
    ByteBuffer description = entity.descriptionMessage();
    if (describedOver != dialler.link()) {
      describedOver = dialler.link();
      descriptionsSent.clear();
    }
    if (description.equals(descriptionsSent.get(entity.key()))) {
      return dialler.send(pose);
    }
    boolean sent = dialler.send(description, pose);
    if (sent) {
      descriptionsSent.put(entity.key(), Messages.resized(description, description.limit()));
    }
    return sent;
  }

  boolean end(OwnEntity entity) throws IOException {
    descriptionsSent.remove(entity.key());
    return dialler.send(entity.endMessage());
  }

  int fire(OwnShot shot) throws IOException {
    int event = lastEvent % MAX_EVENT + 1;
    if (!dialler.send(shot.message(Pdu.FIRE, event, 0, picture.coordinates()))) {
      return 0;
    }
    lastEvent = event;
    return event;
  }

  boolean detonate(OwnShot shot, int event, int result) throws IOException {
    return dialler.send(shot.message(Pdu.DETONATION, event, result, picture.coordinates()));
  }
}
