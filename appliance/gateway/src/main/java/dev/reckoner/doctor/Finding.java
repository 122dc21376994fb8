package dev.reckoner.doctor;

/**
 * The result of one check.
 *
 * @param fix what to do about it; empty if nothing
 */
public record Finding(String check, Level level, String detail, String fix) {
  /** How much a finding matters. */
  public enum Level {
    OK,
    /** It does not apply to this machine or this configuration. */
    SKIPPED,
    /** The box works, but less well or less safely than it could. */
    WARNING,
    /** Something that is configured will not work. */
    PROBLEM
  }

  static Finding ok(String check, String detail) {
    return new Finding(check, Level.OK, detail, "");
  }

  static Finding skipped(String check, String detail) {
    return new Finding(check, Level.SKIPPED, detail, "");
  }

  static Finding warning(String check, String detail, String fix) {
    return new Finding(check, Level.WARNING, detail, fix);
  }

  static Finding problem(String check, String detail, String fix) {
    return new Finding(check, Level.PROBLEM, detail, fix);
  }
}
