package dev.reckoner.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.reckoner.box.ListedEntity;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.Columns;
import dev.reckoner.output.PictureJson;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What {@code reckoner entities} prints. */
public final class EntityReport {
  private EntityReport() {}

  public static String text(List<ListedEntity> entities) {
    Columns table =
        new Columns(
            "Entity",
            "Ex",
            "Marking",
            "Type",
            "Latitude",
            "Longitude",
            "Height m",
            "Speed m/s",
            "Owner",
            "Age s",
            "Jump m",
            "Hosts");
    LocalFrame place = new LocalFrame();
    for (ListedEntity entity : entities) {
      HostEntity state = entity.state;
      place.setEcef(state.x, state.y, state.z);
      List<String> hosts = entity.hosts();
      table.add(
          EntityKey.format(state.key),
          EntityKey.exercise(state.key),
          entity.marking,
          EntityType.format(state.type),
          Columns.rounded(place.latitudeDegrees(), 6),
          Columns.rounded(place.longitudeDegrees(), 6),
          Columns.rounded(place.heightM(), 1),
          Columns.rounded(entity.speedMPerS(), 1),
          Objects.requireNonNullElse(entity.owningHost(), Endpoint.format(entity.source)),
          Columns.rounded(Nanos.toSeconds(entity.ageNanos), 1),
          Columns.rounded(entity.jumpM, 2),
          hosts.isEmpty() ? "-" : String.join(",", hosts));
    }
    return table.text();
  }

  public static void writeJson(List<ListedEntity> entities, OutputStream out) throws IOException {
    PictureJson lines = new PictureJson(out);
    LocalFrame place = new LocalFrame();
    for (ListedEntity entity : entities) {
      place.setEcef(entity.state.x, entity.state.y, entity.state.z);
      lines.write(entity.state, entity.marking, json -> writeMore(entity, place, json));
    }
    lines.flush();
  }

  private static void writeMore(ListedEntity entity, LocalFrame place, JsonGenerator json)
      throws IOException {
    json.writeNumberField("latitude", place.latitudeDegrees());
    json.writeNumberField("longitude", place.longitudeDegrees());
    json.writeNumberField("height_m", place.heightM());
    json.writeNumberField("speed_m_s", (float) entity.speedMPerS());
    json.writeStringField("owner", Endpoint.format(entity.source));
    json.writeStringField("owner_host", entity.owningHost());
    json.writeNumberField("age_s", Math.rint((double) entity.ageNanos / Nanos.MILLISECOND) / 1e3);
    json.writeObjectField("jump_m", Float.isNaN(entity.jumpM) ? null : entity.jumpM);
    json.writeArrayFieldStart("hosts");
    for (String host : entity.hosts()) {
      json.writeString(host);
    }
    json.writeEndArray();
    json.writeObjectFieldStart("withheld");
    for (Map.Entry<String, String> reason : entity.withheld().entrySet()) {
      json.writeStringField(reason.getKey(), reason.getValue());
    }
    json.writeEndObject();
  }
}
