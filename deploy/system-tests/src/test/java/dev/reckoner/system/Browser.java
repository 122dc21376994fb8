package dev.reckoner.system;

import dev.reckoner.testing.Needs;
import java.io.File;
import java.util.List;
import java.util.Objects;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Chromium, for the tests of pages. It can reach only loopback. */
public class Browser extends ChromeDriver {
  public Browser() {
    super(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(new File(Needs.program("chromedriver")))
            .build(),
        options());
  }

  private static ChromeOptions options() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Needs.program("chromium"))
            .addArguments(
                "--headless",
                "--window-size=1440,900",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    return options;
  }

  /** The text of each element that matches, read at one moment. */
  public List<String> texts(String selector) {
    return strings(
        "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector);
  }

  /** Runs a script that returns an array. */
  public List<String> strings(String script, Object... arguments) {
    return ((List<?>) Objects.requireNonNull(executeScript(script, arguments)))
        .stream().map(String::valueOf).toList();
  }
}
