package dev.reckoner.config;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.input.TomlSection;
import dev.reckoner.interest.TypePattern;
import dev.reckoner.translate.IdMap;
import dev.reckoner.translate.Translation;
import dev.reckoner.translate.TypeRule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the keys of a {@code [[dis_host]]} that say how its terms differ from the LAN's. */
final class TranslationReader {
  private static final int MAX_SENDER_PAIRS = 16;
  private static final int MAX_TYPE_RULES = 4096;

  private TranslationReader() {}

  static Translation read(TomlSection host) {
    return new Translation(
        host.optionalInteger("dis_version", 5, 7).orElse(Translation.AS_IT_CAME),
        host.optionalInteger("raise_to_version", 5, 7).orElse(Translation.AS_IT_CAME),
        ids(host),
        typeRules(host, "type_map"),
        typeRules(host, "own_type_map"));
  }

  private static IdMap ids(TomlSection host) {
    int hostExercise = host.optionalInteger("host_exercise", 0, 0xFF).orElse(0);
    int lanExercise = host.optionalInteger("lan_exercise", 0, 0xFF).orElse(0);
    if (host.has("host_exercise") != host.has("lan_exercise")) {
      throw host.has("host_exercise")
          ? host.problem("host_exercise", "needs lan_exercise, the exercise's number on the LAN")
          : host.problem("lan_exercise", "needs host_exercise, the number that the host uses");
    }
    Set<Integer> taken = new HashSet<>();
    List<IdMap.SenderPair> senders =
        atMost(MAX_SENDER_PAIRS, host, "id_map").stream()
            .map(
                pair ->
                    new IdMap.SenderPair(sender(pair, "host", taken), sender(pair, "lan", taken)))
            .toList();
    return new IdMap(hostExercise, lanExercise, senders);
  }

  private static int sender(TomlSection pair, String key, Set<Integer> taken) {
    long id = pair.requiredText(key, TranslationReader::parseSender);
    if (!taken.add(IdMap.senderOf(id))) {
      throw pair.problem(
          key, EntityKey.formatSender(id) + " is in id_map already, and may be there only once");
    }
    return IdMap.senderOf(id);
  }

  /** A part of 0 is not allowed by the standard, but is a reason to map an old host. */
  private static long parseSender(String text) {
    long id = EntityKey.parseSender(text);
    if (!EntityKey.namesOne(id)) {
      throw new IllegalArgumentException("0:0 means nobody and 65535 everybody, so neither maps");
    }
    return id;
  }

  private static List<TypeRule> typeRules(TomlSection host, String key) {
    return atMost(MAX_TYPE_RULES, host, key).stream()
        .map(
            rule ->
                new TypeRule(
                    rule.requiredText("from", TypePattern::parse),
                    rule.requiredText("to", TypeRule::parseTarget)))
        .toList();
  }

  private static List<TomlSection> atMost(int most, TomlSection host, String key) {
    List<TomlSection> entries = host.sections(key);
    if (entries.size() > most) {
      throw host.problem(key, "has " + entries.size() + " entries, and may have " + most);
    }
    return entries;
  }
}
