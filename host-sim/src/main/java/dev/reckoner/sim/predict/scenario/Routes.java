package dev.reckoner.sim.predict.scenario;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The way that one site's PDUs take to each of the others: by the fewest links, once each. */
public final class Routes {
  /** One crossing of a link, in the direction written in the scenario or against it. */
  public record Hop(int link, boolean reversed, int toSite) {}

  private final Map<Integer, List<Hop>> onward = new HashMap<>();

  public Routes(List<Scenario.Link> links, int origin) {
    onward.put(origin, new ArrayList<>());
    ArrayDeque<Integer> frontier = new ArrayDeque<>(List.of(origin));
    while (!frontier.isEmpty()) {
      int site = frontier.remove();
      for (int i = 0; i < links.size(); i++) {
        Scenario.Link link = links.get(i);
        boolean reversed = link.to() == site;
        int far = reversed ? link.from() : link.to();
        if ((reversed || link.from() == site)
            && onward.putIfAbsent(far, new ArrayList<>()) == null) {
          from(site).add(new Hop(i, reversed, far));
          frontier.add(far);
        }
      }
    }
  }

  boolean reaches(int site) {
    return onward.containsKey(site);
  }

  public List<Hop> from(int site) {
    return requireNonNull(onward.get(site));
  }

  /** How many sites a PDU reaches by way of this one, itself included. */
  public int sitesFrom(int site) {
    int sites = 1;
    for (Hop hop : from(site)) {
      sites += sitesFrom(hop.toSite());
    }
    return sites;
  }
}
