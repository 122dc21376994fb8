package dev.reckoner.capture;

import dev.reckoner.dis.Pdu;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from its first bytes what a file is that is neither pcap nor pcapng. */
final class OtherFormats {
  /** Enough to get past a log's comments, and a first datagram that is not DIS. */
  private static final int HEAD_BYTES = 1 << 16;

  private static final String RECORD_AGAIN =
      "record the traffic again with Reckoner or with tcpdump -w";

  /** A kind of file that is not read, by how it starts, with each byte as one character. */
  private record Refusal(Pattern start, String reason) {
    Refusal(String start, String reason) {
      this(Pattern.compile(start, Pattern.DOTALL), reason);
    }
  }

  private static final List<Refusal> REFUSALS =
      List.of(
          packed("\\x28\\xB5\\x2F\\xFD", "zstd"),
          packed("\\x04\\x22\\x4D\\x18", "lz4"),
          packed("\\xFD7zX", "xz"),
          packed("PK\\x03\\x04", "zip"),
          packed("7z\\xBC\\xAF", "7-Zip"),
          packed("BZh", "bzip2"),
          new Refusal(".{257}ustar", "a tar archive; unpack it first"),
          convertible("snoop\\x00", "snoop"),
          convertible("GMBU", "Microsoft Network Monitor"),
          new Refusal(
              "SQLite format 3\\x00",
              "an SQLite database, not a capture; play it with the program that made it, and "
                  + RECORD_AGAIN),
          new Refusal(
              "\\xFF\\xFE|\\xFE\\xFF|(?:[\\t-~]\\x00){8}|(?:\\x00[\\t-~]){8}",
              "UTF-16 text; if it is a recorder's log, save it as UTF-8 (if it was a pcap, PowerShell's > has spoilt it)"));

  /** A line that starts with a version of DIS, as the one after a binary log's heading does. */
  private static final Pattern BINARY = Pattern.compile("(?m)^[\\x01-\\x07]");

  private OtherFormats() {}

  private static Refusal packed(String start, String packer) {
    return new Refusal(
        start, "compressed with " + packer + "; unpack it first (only gzip is read directly)");
  }

  private static Refusal convertible(String start, String program) {
    return new Refusal(start, "a capture by " + program + "; save it as pcapng from Wireshark");
  }

  /** Opens another recorder's log, or says what the file is and what to do about it. */
  static PacketFile open(CaptureInput input, String name) throws IOException {
    if (DiscoSession.isNext(input)) {
      return new DiscoSession(input);
    }
    input.has(HEAD_BYTES);
    String head =
        new String(
            input.data,
            input.position(),
            Math.min(input.inView(), HEAD_BYTES),
            StandardCharsets.ISO_8859_1);
    for (Refusal refusal : REFUSALS) {
      if (refusal.start.matcher(head).lookingAt()) {
        throw new IOException(refusal.reason);
      }
    }
    String text = head.replaceFirst("^\\xEF\\xBB\\xBF", "").split("\0", 2)[0];
    if (Dislog.RECORD.matcher(text).find()) {
      return new Dislog(input);
    }
    if (KdisLog.RECORD.matcher(text).find()) {
      return new KdisLog(input);
    }
    throw new IOException(whyNot(input, text, name.toLowerCase(Locale.ROOT)));
  }

  private static String whyNot(CaptureInput input, String text, String name) {
    Matcher heading = Dislog.HEADING.matcher(text);
    boolean headed = heading.find();
    String encoding = headed ? heading.group(1) : null;
    boolean opendis7 = headed || name.matches("(?s).*\\.dislog(\\.gz)?");
    if ("ENCODING_BINARY".equals(encoding)
        || (headed && BINARY.matcher(text).find())
        || (opendis7 && startsWithPdu(input))) {
      return "a binary opendis7 log, which has no times; record again with ENCODING_PLAINTEXT or ENCODING_BASE64";
    }
    if (encoding != null && !encoding.matches("ENCODING_(PLAINTEXT|BASE64)")) {
      return "an opendis7 log in "
          + encoding
          + ", which has no PDUs with times; record again with ENCODING_PLAINTEXT or ENCODING_BASE64";
    }
    if (headed) {
      return "an opendis7 log, but no line near its start holds a time and a PDU"
          + (text.length() + 3 < Math.min(input.inView(), HEAD_BYTES)
              ? " before a zero byte ends its text"
              : "");
    }
    if (name.matches("(?s).*\\.lgr(\\.gz)?")) {
      return "named as a MAK Data Logger tape, whose format is closed; play it with the Data Logger, and "
          + RECORD_AGAIN;
    }
    if (startsWithPdu(input)) {
      return "raw PDUs or a binary opendis7 log, with no times; " + RECORD_AGAIN;
    }
    if (KdisLog.BYTES.matcher(text).find()) {
      return "PDUs in hexadecimal with no times; a KDIS log needs a line of seconds before each";
    }
    String markup =
        text.stripLeading().startsWith("<")
            ? "XML, "
            : text.matches("(?s)[\\s\\[]*+\\{.*") ? "JSON, " : "";
    return markup
        + "not a pcap or pcapng capture, nor a log of opendis7, KDIS or Disco; save the traffic as a capture from Wireshark, or with tcpdump -w";
  }

  private static boolean startsWithPdu(CaptureInput input) {
    int at = input.position();
    return input.inView() >= Pdu.HEADER_BYTES
        && Pdu.isKnownVersion(Pdu.version(input.data, at))
        && Pdu.type(input.data, at) != 0
        && (Pdu.hasItsFamily(input.data, at) || Pdu.length(input.data, at) == input.inView());
  }
}
