package dev.reckoner.box;

import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.world.Origin;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The frame hosts that have greeted the box, by which it knows one that comes back. */
final class Acquaintances {
  /** Past this many, the one that left longest ago is forgotten. */
  private static final int MAX_DEPARTED = 256;

  /** One connection of a host. The feed is null once it has left. */
  record Visit(
      int address, String port, Greeting greeting, Origin origin, @Nullable FrameFeed feed) {}

  /** The latest to arrive or to leave comes first. */
  private final ArrayDeque<Visit> visits = new ArrayDeque<>();

  /** Notes a host, and returns its last visit, if it has made one. */
  @Nullable Visit arrive(FrameFeed feed, int address, String port, Greeting greeting) {
    List<Visit> alike =
        visits.stream()
            .filter(visit -> visit.address == address && visit.port.equals(port))
            .toList();
    Visit last =
        Stream.concat(
                alike.stream()
                    .filter(
                        visit ->
                            greeting.number() != 0 && visit.greeting.number() == greeting.number()),
                alike.stream()
                    .filter(
                        visit ->
                            visit.feed == null
                                && !greeting.name().isEmpty()
                                && visit.greeting.name().equals(greeting.name())))
            .findFirst()
            .orElse(null);
    if (last != null) {
      visits.remove(last);
    }
    visits.addFirst(new Visit(address, port, greeting, feed.origin(), feed));
    return last;
  }

  void leave(Origin origin) {
    Visit ended =
        visits.stream().filter(visit -> visit.origin.equals(origin)).findFirst().orElse(null);
    if (ended != null) {
      visits.remove(ended);
      visits.addFirst(new Visit(ended.address, ended.port, ended.greeting, origin, null));
      visits.stream()
          .filter(visit -> visit.feed == null)
          .skip(MAX_DEPARTED)
          .toList()
          .forEach(visits::remove);
    }
  }
}
