package dev.reckoner.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;

/** Writes pictures, or single entities, as JSON, one to a line. */
public final class PictureJson {
  /** Adds fields to an object that is being written. */
  @FunctionalInterface
  public interface MoreFields {
    void write(JsonGenerator json) throws IOException;
  }

  private final JsonGenerator json;

  public PictureJson(OutputStream out) throws IOException {
    json =
        JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build()
            .setRootValueSeparator(null)
            .createGenerator(out);
  }

  /** Writes the whole picture, with the removals and other PDUs of its last frame. */
  public void write(Picture picture, double timeS) throws IOException {
    json.writeStartObject();
    json.writeNumberField("time", timeS);
    json.writeStringField("coordinates", picture.coordinates().name().toLowerCase(Locale.ROOT));
    json.writeArrayFieldStart("entities");
    for (HostEntity entity : picture.entities()) {
      startEntity(entity, entity.marking());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("removed");
    for (Picture.Removed removed : picture.removed()) {
      startWithId(removed.key());
      json.writeStringField("reason", removed.reason().name().toLowerCase(Locale.ROOT));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("pdus");
    for (byte[] pdu : picture.pdus()) {
      json.writeStartObject();
      json.writeNumberField("type", Pdu.type(pdu, 0));
      json.writeStringField("hex", HexFormat.of().formatHex(pdu));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  /** Writes one entity on a line, with a picture's keys and then the caller's. Flush after it. */
  public void write(HostEntity entity, String marking, MoreFields more) throws IOException {
    startEntity(entity, marking);
    more.write(json);
    json.writeEndObject();
    json.writeRaw('\n');
  }

  public void flush() throws IOException {
    json.flush();
  }

  private void startWithId(long key) throws IOException {
    json.writeStartObject();
    json.writeNumberField("exercise", EntityKey.exercise(key));
    json.writeStringField("id", EntityKey.format(key));
  }

  private void startEntity(HostEntity entity, String marking) throws IOException {
    startWithId(entity.key);
    json.writeStringField("marking", marking);
    json.writeStringField("type", EntityType.format(entity.type));
    json.writeNumberField("force", entity.force);
    json.writeNumberField("appearance", Integer.toUnsignedLong(entity.appearance));
    json.writeBooleanField("held", entity.held);
    json.writeFieldName("position");
    json.writeArray(new double[] {entity.x, entity.y, entity.z}, 0, 3);
    writeFloats("velocity", entity.vx, entity.vy, entity.vz);
    writeFloats("orientation", entity.psi, entity.theta, entity.phi);
    json.writeArrayFieldStart("parts");
    for (HostEntity.Part part : entity.parts) {
      if (part.isArticulated()) {
        json.writeStartObject();
        json.writeNumberField("type", Integer.toUnsignedLong(part.type));
        json.writeNumberField("value", part.value);
        json.writeEndObject();
      }
    }
    json.writeEndArray();
    json.writeArrayFieldStart("other_records");
    for (HostEntity.Part part : entity.parts) {
      if (!part.isArticulated()) {
        json.writeString(HexFormat.of().formatHex(part.record));
      }
    }
    json.writeEndArray();
  }

  private void writeFloats(String name, float x, float y, float z) throws IOException {
    json.writeArrayFieldStart(name);
    json.writeNumber(x);
    json.writeNumber(y);
    json.writeNumber(z);
    json.writeEndArray();
  }
}
