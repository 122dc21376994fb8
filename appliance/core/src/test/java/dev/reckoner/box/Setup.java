package dev.reckoner.box;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.emitters.EmitterTimeouts;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.geodesy.Place;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.interest.RadioSettings;
import dev.reckoner.interest.TypePattern;
import dev.reckoner.translate.Translation;
import dev.reckoner.world.WorldSettings;
import dev.reckoner.world.WorldSettings.Heartbeat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The settings of a box and its hosts, as fields that start at their defaults. A test changes those
 * that it is about: {@code new Rig(set -> set.maxEntities = 3)}.
 */
public final class Setup {
  /** The place from which {@code State.at} measures. */
  public static final Place ORIGIN = new Place(0, 0, 0);

  private static final WorldSettings WORLD = WorldSettings.DEFAULT;
  private static final FrameSettings FRAMES = FrameSettings.DEFAULT;
  private static final InterestSettings ALL = InterestSettings.EVERYTHING;

  public int maxEntities = WORLD.maxEntities();
  public Set<Integer> exercises = WORLD.exercises();
  public List<Heartbeat> heartbeatsByType = WORLD.heartbeatsByType();
  public EmitterTimeouts emitterTimeouts = WORLD.emitterTimeouts();
  public long maxFreezeNanos = WORLD.maxFreezeNanos();
  public Set<Long> totalAccelerationSenders = WORLD.totalAccelerationSenders();
  public boolean scorecard = WORLD.scorecard();

  public double frameRateHz = FRAMES.rateHz();
  public Coordinates coordinates = FRAMES.coordinates();
  public Place origin = FRAMES.origin();
  public double smoothingS = FRAMES.smoothingS();
  public double snapM = FRAMES.snapM();
  public final Wants frameHost = new Wants();

  public int maxPacketsPerSecond = DisHostSettings.UNCAPPED;

  /** Left at 0, it is the default for the cap. */
  public int burst;

  public long heartbeatNanos = DisHostSettings.cappedAt(DisHostSettings.UNCAPPED).heartbeatNanos();
  public int bundleBytes;
  public Translation translation = Translation.NONE;
  public final Wants disHost = new Wants();

  /** One host's interest. */
  public static final class Wants {
    public Set<Integer> exercises = ALL.exercises();
    public Set<Integer> pduTypes = ALL.pduTypes();
    public Set<Integer> forces = ALL.forces();
    public List<String> entityTypes = List.of();
    public Set<Integer> sites = ALL.sites();
    public Set<Integer> applications = ALL.applications();
    public double rangeM = ALL.rangeM();
    public Map<Integer, Double> rangeByDomainM = ALL.rangeByDomainM();
    public int nearest = ALL.nearest();
    public Set<Long> always = ALL.always();

    /** An entity's ID, or empty for none. */
    public String ownship = "";

    public Place ownshipPosition = ALL.ownshipPosition();

    /** Left below 0, it is the same as {@link #nearest}. */
    public int nearestMunitions = -1;

    public boolean threatsPass = ALL.threatsPass();
    public long threatHoldNanos = ALL.threatHoldNanos();
    public List<RadioSettings.Band> radioBands = ALL.radios().bands();
    public double radioRangeM = ALL.radios().rangeM();
    public boolean followOwnRadios = ALL.radios().followsOwn();
    public boolean managementForOthers = ALL.managementForOthers();
    public Set<Long> addressees = ALL.addressees();

    private InterestSettings settings() {
      return new InterestSettings(
          exercises,
          pduTypes,
          forces,
          entityTypes.stream().map(TypePattern::parse).toList(),
          sites,
          applications,
          rangeM,
          rangeByDomainM,
          ALL.hysteresis(),
          nearest,
          nearestMunitions < 0 ? nearest : nearestMunitions,
          always,
          ownship.isEmpty() ? EntityKey.NONE : EntityKey.parseId(ownship),
          ownshipPosition,
          threatsPass,
          threatHoldNanos,
          new RadioSettings(radioBands, radioRangeM, followOwnRadios),
          managementForOthers,
          addressees);
    }
  }

  public Setup(Consumer<Setup> changes) {
    changes.accept(this);
  }

  public BoxSettings boxSettings() {
    return new BoxSettings(
        new WorldSettings(
            maxEntities,
            exercises,
            WORLD.heartbeat(),
            heartbeatsByType,
            WORLD.timeoutMultiplier(),
            emitterTimeouts,
            WORLD.clockToleranceNanos(),
            maxFreezeNanos,
            totalAccelerationSenders,
            scorecard),
        frameRateHz,
        BoxSettings.DEFAULT.recorderBytes());
  }

  public FrameSettings frameSettings() {
    return new FrameSettings(
        frameRateHz, coordinates, origin, smoothingS, snapM, frameHost.settings());
  }

  public DisHostSettings disHostSettings() {
    return new DisHostSettings(
        maxPacketsPerSecond,
        burst == 0 ? DisHostSettings.defaultBurst(maxPacketsPerSecond) : burst,
        heartbeatNanos,
        bundleBytes,
        disHost.settings(),
        translation);
  }
}
