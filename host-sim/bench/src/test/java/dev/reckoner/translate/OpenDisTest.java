package dev.reckoner.translate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.testing.Needs;
import edu.nps.moves.dis.ArticulationParameter;
import edu.nps.moves.dis.DetonationPdu;
import edu.nps.moves.dis.ElectronicEmissionsPdu;
import edu.nps.moves.dis.EntityStatePdu;
import edu.nps.moves.dis.EventReportPdu;
import edu.nps.moves.dis.FirePdu;
import edu.nps.moves.dis.FixedDatum;
import edu.nps.moves.dis.IffAtcNavAidsLayer1Pdu;
import edu.nps.moves.dis.Pdu;
import edu.nps.moves.dis.TransmitterPdu;
import edu.nps.moves.dis.VariableDatum;
import edu.nps.moves.dis7.AttachedParts;
import edu.nps.moves.dis7.EntityAssociation;
import edu.nps.moves.dis7.EntityTypeVP;
import edu.nps.moves.dis7.SeparationVP;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Open-DIS, which has a package for version 6 and one for 7, judges what the box translates. */
class OpenDisTest {
  private static final String MAPS =
      """
      id_map = [{ host = "3:4", lan = "1:2" }]
      type_map = [{ from = "1:*:225", to = "5:*:71:*:*:*:*" }]
      """;

  private static <P extends Pdu> P lowered(String sample, P into) throws IOException {
    return lowered(sample, into, 0);
  }

  private static <P extends Pdu> P lowered(String sample, P into, int unreadBytes)
      throws IOException {
    byte[] bytes = new Translated("dis_version = 6").of(Translated.sample(sample));
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    into.unmarshal(buffer);
    assertThat(buffer.remaining()).isEqualTo(unreadBytes);
    assertThat(into.getProtocolVersion()).isEqualTo((short) 6);
    assertThat(into.getPadding()).isZero();
    return into;
  }

  @Test
  void version6ReadsWhatIsLeftOfADetonation() throws IOException {
    DetonationPdu pdu =
        lowered("dis7_DetonationPdu_Descriptors_VariableParameters", new DetonationPdu());

    assertThat(pdu.getArticulationParameters())
        .extracting(ArticulationParameter::getParameterType)
        .containsExactly(4107, 4429, 898);
    assertThat(pdu.getBurstDescriptor().getMunition().getCountry()).isEqualTo(57);
    assertThat(pdu.getBurstDescriptor().getWarhead()).isZero();
    assertThat(pdu.getBurstDescriptor().getQuantity()).isZero();
  }

  @Test
  void version6ReadsTheOtherSamples() throws IOException {
    assertThat(
            lowered("dis7_FirePdu_ExpendableDescriptor", new FirePdu())
                .getBurstDescriptor()
                .getQuantity())
        .isOne();
    assertThat(
            lowered("dis7_FirePdu_MunitionDescriptor", new FirePdu())
                .getBurstDescriptor()
                .getWarhead())
        .isEqualTo(4000);
    assertThat(
            lowered("dis7_EntityStatePdu-separationVP", new EntityStatePdu())
                .getArticulationParameters())
        .isEmpty();
    assertThat(
            lowered("dis7_EntityStatePdu-attached_parts", new EntityStatePdu())
                .getArticulationParameters())
        .hasSize(1);
    // Open-DIS leaves the padding after a beam pattern, which real version 6 senders have too.
    assertThat(
            lowered("dis7_TransmitterPdu_VariableTransmitterParameters", new TransmitterPdu(), 4)
                .getFrequency())
        .isEqualTo(55_555_555);
    assertThat(lowered("ElectromagneticEmissionPdu", new ElectronicEmissionsPdu()).getSystems())
        .hasSize(1);
    // It also leaves this sample's second layer, which the first does not announce.
    assertThat(lowered("dis7_IFFPdu", new IffAtcNavAidsLayer1Pdu(), 76).getPad2()).isZero();
  }

  @Test
  void version7ReadsARaisedTransmitterWhosePaddingWasDirty() throws IOException {
    byte[] old = Translated.sample("TransmitterPdu-HAVEQUICK");
    old[31] = 5;
    ByteBuffer raised = ByteBuffer.wrap(new Translated("dis_version = 7").of(old));
    var pdu = new edu.nps.moves.dis7.TransmitterPdu();
    pdu.unmarshal(raised);

    assertThat(pdu.getProtocolVersion()).isEqualTo((short) 7);
    assertThat(pdu.getVariableTransmitterParameterCount()).isZero();
    assertThat(pdu.getFrequency()).isEqualTo(312_500_000);
    assertThat(raised.remaining()).isZero();
  }

  @Test
  void theRecordsOfARealDetonationAreMapped() throws IOException {
    ByteBuffer pdu =
        ByteBuffer.wrap(
            new Translated(
                    """
                    id_map = [{ host = '3:4', lan = '55:55' }, { host = '5:6', lan = '56:56' }]
                    type_map = [{ from = '*', to = '*:*:71:*:*:*:*' }]
                    """)
                .of(Translated.sample("dis7_DetonationPdu_Descriptors_VariableParameters")));
    AttachedParts attached = new AttachedParts();
    SeparationVP separation = new SeparationVP();
    EntityTypeVP type = new EntityTypeVP();
    EntityAssociation association = new EntityAssociation();
    // Each starts after its record's kind.
    attached.unmarshal(pdu.position(137));
    separation.unmarshal(pdu.position(153));
    type.unmarshal(pdu.position(169));
    association.unmarshal(pdu.position(185));

    assertThat(attached.getAttachedPartType().getCountry()).isEqualTo(71);
    assertThat(separation.getParentEntityID().getSiteID()).isEqualTo(3);
    assertThat(type.getEntityType().getCountry()).isEqualTo(71);
    assertThat(association.getEntityID().getApplicationID()).isEqualTo(6);
  }

  @Test
  void anOwnershipStatusIsMappedAndOtherDatumsAreNot() {
    EventReportPdu report = new EventReportPdu();
    report.getFixedDatums().add(new FixedDatum());
    for (int id : new int[] {1, 15_800}) {
      VariableDatum datum = new VariableDatum();
      datum.setVariableDatumID(id);
      datum.setVariableData(new byte[] {0, 1, 0, 2, 0, 9, 1, 0});
      datum.setVariableDatumLength(64);
      report.getVariableDatums().add(datum);
    }
    EventReportPdu got = new EventReportPdu();
    got.unmarshal(ByteBuffer.wrap(new Translated(MAPS).of(report.marshal())));

    assertThat(got.getVariableDatums())
        .extracting(datum -> (int) datum.getVariableData()[1])
        .containsExactly(1, 3);
  }

  @Test
  void theAttributesOfARealBundleStayWithTheirEntity() throws IOException {
    Translated host = new Translated("id_map = [{ host = '3:4', lan = '1:3001' }]");
    int attributes = 0;
    try (CaptureReader capture =
        CaptureReader.open(Needs.shared("captures/vehicle-circle-v7.pcap"))) {
      while (capture.next()) {
        int at = capture.offset();
        ByteBuffer got =
            ByteBuffer.wrap(host.of(Arrays.copyOfRange(capture.data(), at, at + capture.length())));
        for (int pdu = 0; pdu < got.limit(); pdu += got.getShort(pdu + 8)) {
          if (got.get(pdu + 2) == 72) {
            attributes++;
            assertThat(got.getInt(pdu + 32)).isEqualTo(0x0003_0004);
          }
        }
      }
    }
    assertThat(attributes).isGreaterThan(100);
  }

  /**
   * Open-DIS writes each PDU twice, with every ID and type that it knows of in the LAN's terms and
   * in the host's. It is left out where its own layout is at odds with its other version's.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "dis.EntityState",
        "dis.Fire",
        "dis.Detonation",
        "dis.Collision",
        "dis.ServiceRequest",
        "dis.ResupplyOffer",
        "dis.ResupplyReceived",
        "dis.ResupplyCancel",
        "dis.RepairComplete",
        "dis.RepairResponse",
        "dis.CreateEntity",
        "dis.RemoveEntity",
        "dis.StartResume",
        "dis.StopFreeze",
        "dis.Acknowledge",
        "dis.ActionRequest",
        "dis.ActionResponse",
        "dis.DataQuery",
        "dis.SetData",
        "dis.Data",
        "dis.EventReport",
        "dis.Comment",
        "dis.ElectronicEmissions",
        "dis.Designator",
        "dis.Transmitter",
        "dis.Signal",
        "dis.Receiver",
        "dis.IffAtcNavAidsLayer1",
        "dis.Ua",
        "dis.Sees",
        "dis.IntercomSignal",
        "dis.AggregateState",
        "dis.IsGroupOf",
        "dis.TransferControlRequest",
        "dis.IsPartOf",
        "dis.MinefieldState",
        "dis.MinefieldQuery",
        "dis.MinefieldData",
        "dis.MinefieldResponseNack",
        "dis.LinearObjectState",
        "dis.CreateEntityReliable",
        "dis.StopFreezeReliable",
        "dis.SetRecordReliable",
        "dis.RecordQueryReliable",
        "dis.CollisionElastic",
        "dis.EntityStateUpdate",
        "dis7.EntityState",
        "dis7.Fire",
        "dis7.Collision",
        "dis7.ServiceRequest",
        "dis7.ResupplyOffer",
        "dis7.ResupplyReceived",
        "dis7.Designator",
        "dis7.Receiver",
        "dis7.IsPartOf",
        "dis7.PointObjectState",
        "dis7.LinearObjectState",
        "dis7.MinefieldState",
        "dis7.DirectedEnergyFire"
      })
  void everyIdAndTypeThatOpenDisKnowsOfIsMapped(String name) throws ReflectiveOperationException {
    byte[] onLan =
        written(name, Map.of("site", 1, "application", 2, "entityKind", 1, "country", 225));
    byte[] atHost =
        written(name, Map.of("site", 3, "application", 4, "entityKind", 5, "country", 71));

    assertThat(onLan).isNotEqualTo(atHost);
    assertThat(new Translated(MAPS).of(onLan)).isEqualTo(atHost);
  }

  private static byte[] written(String name, Map<String, Integer> values)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName("edu.nps.moves." + name + "Pdu");
    Object pdu = filled(type, values);
    ByteBuffer buffer = ByteBuffer.allocate(8192);
    type.getMethod("marshal", ByteBuffer.class).invoke(pdu, buffer);
    buffer.putShort(8, (short) buffer.position());
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private static final Pattern NAME =
      Pattern.compile("EntityID|EventID|AggregateID|SimulationAddress|EntityType");

  private static final Pattern LISTED =
      Pattern.compile(
          "EntityID|AggregateID|EntityType|SupplyQuantity|Silent.*|Point|Vector2Float|TrackJam.*"
              + "|ElectronicEmission.*");

  /** A new record, with three items in each list that leads to an ID or a type. */
  private static Object filled(Class<?> type, Map<String, Integer> values)
      throws ReflectiveOperationException {
    Object made = type.getConstructor().newInstance();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
          fill(made, field, values);
        }
      }
    }
    return made;
  }

  private static void fill(Object owner, Field field, Map<String, Integer> values)
      throws ReflectiveOperationException {
    Integer value = values.get(field.getName().replace("ID", ""));
    if (value != null && NAME.matcher(owner.getClass().getSimpleName()).matches()) {
      field.setShort(owner, value.shortValue());
    } else if (field.getGenericType() instanceof ParameterizedType list
        && list.getActualTypeArguments()[0] instanceof Class<?> item
        && LISTED.matcher(item.getSimpleName()).matches()) {
      field.set(owner, List.of(filled(item, values), filled(item, values), filled(item, values)));
    } else if (field.get(owner) != null && field.getType().getName().startsWith("edu.nps")) {
      field.set(owner, filled(field.get(owner).getClass(), values));
    }
  }
}
