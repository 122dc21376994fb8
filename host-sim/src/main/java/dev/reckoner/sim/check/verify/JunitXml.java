package dev.reckoner.sim.check.verify;

import dev.reckoner.output.OutputFile;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results as CI servers read them: a suite for each scenario, and a case for each expectation. */
final class JunitXml {
  private final XMLStreamWriter xml;

  private JunitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static void write(List<Findings> runs, Path file) {
    try {
      StringWriter text = new StringWriter();
      new JunitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).document(runs);
      OutputFile.writeText(file, text + "\n");
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
  }

  private void document(List<Findings> runs) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    start("testsuites", "reckoner-sim verify");
    totals(runs);
    for (Findings run : runs) {
      start("testsuite", run.scenario());
      totals(List.of(run));
      for (Judgement outcome : run.outcomes()) {
        testCase(run, outcome);
      }
      xml.writeStartElement("system-out");
      xml.writeCharacters(legal(run.text()));
      xml.writeEndElement();
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.close();
  }

  private void totals(List<Findings> runs) throws XMLStreamException {
    attribute("tests", runs.stream().mapToInt(run -> run.outcomes().size()).sum());
    attribute("failures", runs.stream().mapToLong(run -> run.count(Judgement.Result.FAIL)).sum());
    attribute("errors", 0);
    attribute("skipped", runs.stream().mapToLong(run -> run.count(Judgement.Result.SKIP)).sum());
    attribute(
        "time",
        String.format(Locale.ROOT, "%.3f", runs.stream().mapToDouble(Findings::wallS).sum()));
  }

  private void testCase(Findings run, Judgement outcome) throws XMLStreamException {
    start("testcase", outcome.host() + ": " + outcome.expected());
    attribute("classname", run.scenario());
    attribute("time", 0);
    if (outcome.result() != Judgement.Result.PASS) {
      xml.writeStartElement(outcome.result() == Judgement.Result.FAIL ? "failure" : "skipped");
      attribute("message", outcome.found());
      xml.writeCharacters(legal(run.circumstances()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private void start(String element, String name) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    attribute("name", name);
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, legal(value.toString()));
  }

  /** XML has no way to write some characters, even escaped. */
  private static String legal(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\n]]", "?");
  }
}
