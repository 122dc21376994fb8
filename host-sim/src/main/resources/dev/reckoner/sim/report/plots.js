/* global uPlot, element, assignLooks, themeColour, strokeOf, drawSwatch, drawMarks, Zoom */
/* exported addPlot */
// A figure: its chart, and round it the words, which are text so that they wrap and print.
"use strict";

const TICK_FONT = "12px system-ui, sans-serif";
const TICK_CHARACTER_PX = 7.5;

// Adding 0 turns -0 into 0.
const brief = (value, digits = 5) => value == null ? "" : (value + 0).toLocaleString("en", {maximumSignificantDigits: digits});
const tickText = value => brief(value, 10);

function extent(lists, wanted = () => true) {
  const values = lists.flat().filter(value => value != null && wanted(value));
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

// Powers of ten, no more than about eight of them.
function logTicks(min, max) {
  const [first, last] = [Math.ceil(Math.log10(min) - 1e-9), Math.floor(Math.log10(max) + 1e-9)];
  const every = Math.ceil((last - first + 1) / 8);
  return Array.from({length: last - first + 1}, (_, i) => last - i).filter((_, i) => i % every === 0).map(power => 10 ** power);
}

function padded([min, max], share) {
  const margin = (max - min) * share || 1;
  return [min - margin, max + margin];
}

function wholeView(plot) {
  const x = extent(plot.series.map(series => series.x));
  if (plot.map) return {x: padded(x, 0.04), y: padded(extent(plot.series.map(series => series.y)), 0.04)};
  return {x: plot.categories.length > 0 ? [-0.5, plot.categories.length - 0.5] : padded(x, 0.02)};
}

function inOrder(series) {
  const order = series.x.map((_, i) => i).sort((a, b) => series.x[a] - series.x[b]);
  return {...series, x: order.map(i => series.x[i]), y: order.map(i => series.y[i])};
}

// Puts a graph's points in order, and settles whether its y axis is logarithmic. Such an axis has no place for zero.
function prepared(plot) {
  if (plot.map) return plot;
  const [least, most] = extent(plot.series.map(series => series.y), value => value > 0);
  const log = plot.log_y && most > 100 * least;
  return {
    ...plot,
    log_y: log,
    hasZeros: log && plot.series.some(series => series.y.includes(0)),
    series: plot.series.map(series => inOrder({...series, y: series.y.map(value => log && value <= 0 ? null : value)})),
  };
}

// Draws a series point by point, so that a line may turn back on itself.
const freePath = series => chart => {
  const stroke = new Path2D();
  series.x.forEach((x, i) => stroke.lineTo(chart.valToPos(x, "x", true), chart.valToPos(series.y[i], "y", true)));
  const clip = new Path2D();
  clip.rect(chart.bbox.left, chart.bbox.top, chart.bbox.width, chart.bbox.height);
  return {stroke, clip};
};

class Figure {
  #plot;
  #hidden = new Set();
  #chart;
  #area;
  #zoom;
  #xValue;
  #entries;
  #notes;

  constructor(parent, plot) {
    this.#plot = prepared(plot);
    const figure = element(parent, "figure");
    const caption = element(figure, "figcaption");
    element(caption, "span", plot.title);
    element(figure, "p", plot.y_label + (this.#plot.log_y ? " (logarithmic)" : ""));
    this.#area = Object.assign(element(figure, "div", "", "chart"), {tabIndex: 0, role: "img", ariaLabel: plot.title});
    this.#zoom = new Zoom(wholeView(plot), element(caption, "span", "", "controls"), this.#area);
    this.#xValue = element(element(figure, "p", plot.x_label, "x-label"), "b");
    const legend = element(figure, "div", "", "legend");
    this.#entries = this.#plot.series.map((series, i) => this.#addEntry(legend, series, i));
    this.#notes = element(figure, "p", "", "notes");
  }

  #addEntry(legend, series, i) {
    const entry = Object.assign(element(legend, "button"), {ariaPressed: "true"});
    entry.addEventListener("click", () => {
      const show = this.#hidden.delete(series);
      if (!show) this.#hidden.add(series);
      entry.ariaPressed = String(show);
      this.#chart.setSeries(i + 1, {show});
    });
    const swatch = element(entry, "canvas");
    element(entry, "span", series.label);
    return {series, swatch, value: element(entry, "b")};
  }

  // Draws the chart afresh, in the page's present width and colours.
  layOut() {
    const plot = this.#plot;
    const width = this.#area.clientWidth;
    const lists = plot.series.map(series => [series.x, series.y]);
    const data = plot.map ? [null, ...lists] : uPlot.join(lists);
    const asSet = (_, min, max) => [min, max];
    const fromZero = (_, min, max) => [Math.min(min ?? 0, 0), max > 0 ? max * 1.05 : 1];
    const wholeDecades = (_, min, max) => min > 0 ? [10 ** Math.floor(Math.log10(min)), 10 ** Math.floor(Math.log10(max) + 1)] : [1, 10];
    this.#chart?.destroy();
    this.#entries.forEach(({swatch, series}) => drawSwatch(swatch, series));
    this.#chart = new uPlot({
      width,
      height: plot.map ? Math.min(width, 420) : 230,
      mode: plot.map ? 2 : 1,
      padding: [10, 24, 0, 0],
      legend: {show: false},
      cursor: {points: {show: false}, y: plot.map, drag: {x: true, y: plot.map, setScale: false}, bind: {dblclick: () => null}},
      scales: {x: {time: false, range: asSet}, y: plot.log_y ? {distr: 3, range: wholeDecades} : {range: plot.map ? asSet : fromZero}},
      axes: this.#axes(),
      series: [{}, ...plot.series.map(series => ({
        ...strokeOf(series),
        show: !this.#hidden.has(series),
        points: {show: false},
        ...plot.map && {facets: [{scale: "x", auto: true}, {scale: "y", auto: true}], paths: freePath(series)},
        ...series.style === "MARKS" && {paths: () => null},
      }))],
      hooks: {
        // Not at once, because uPlot calls its hooks while it draws.
        ready: [chart => queueMicrotask(() => this.#zoom.attach(chart))],
        setSelect: [() => queueMicrotask(() => this.#zoom.showSelection())],
        setCursor: [chart => this.#readOut(chart)],
        draw: [chart => this.#annotate(chart)],
      },
    }, data, this.#area);
  }

  #axes() {
    const {categories, map, log_y: log} = this.#plot;
    const rule = {stroke: themeColour("rule"), width: 1};
    const axis = {stroke: themeColour("quiet"), font: TICK_FONT, grid: rule, ticks: {...rule, size: 4}, values: (_, ticks) => ticks.map(tickText)};
    const widthOf = texts => Math.max(0, ...texts.map(text => text?.length ?? 0)) * TICK_CHARACTER_PX;
    const x = categories.length === 0
      ? {space: (chart, _, min, max) => Math.max(60, 24 + widthOf([brief(min, 4), brief(max, 4)]))}
      : {
        splits: chart => this.#categoryTicks(chart),
        values: (chart, ticks) => ticks.map(i => this.#namesFit(chart) ? categories[i] : String(i + 1)),
      };
    const y = {
      // A map's scale is worked out from its width, which must therefore not follow the scale.
      size: (_, texts) => map ? 76 : 16 + Math.max(24, widthOf(texts ?? [])),
      ...log && {splits: (_, axisIndex, min, max) => logTicks(min, max), filter: (_, ticks) => ticks},
    };
    return [{...axis, size: 26, ...x}, {...axis, ...y}];
  }

  #categoryPx(chart) {
    return chart.bbox.width / devicePixelRatio / (chart.scales.x.max - chart.scales.x.min);
  }

  #namesFit(chart) {
    return this.#plot.categories.every(name => (name.length + 1) * TICK_CHARACTER_PX <= this.#categoryPx(chart));
  }

  #categoryTicks(chart) {
    const {categories} = this.#plot;
    const every = Math.ceil((String(categories.length).length + 1) * TICK_CHARACTER_PX / this.#categoryPx(chart));
    return [...categories.keys()].filter(i => i % every === 0 && i >= chart.scales.x.min && i <= chart.scales.x.max);
  }

  #annotate(chart) {
    const {categories, series, hasZeros} = this.#plot;
    const numbered = categories.length > 0 && !this.#namesFit(chart);
    this.#notes.textContent = [
      ...numbered ? [this.#categoryTicks(chart).map(i => `${i + 1}: ${categories[i]}`).join("; ") + "."] : [],
      ...hasZeros ? ["Values of 0 have no place on this scale, and are left out."] : [],
      ...drawMarks(chart, this.#plot, series.filter(one => !this.#hidden.has(one))),
    ].join(" ");
  }

  // Shows the values under the pointer beside the x axis's label and in the legend.
  #readOut(chart) {
    const {map, categories} = this.#plot;
    const {left, top, idx} = chart.cursor;
    if (map) {
      this.#xValue.textContent = left < 0 ? "" : `: ${brief(chart.posToVal(left, "x"))} east, ${brief(chart.posToVal(top, "y"))} north`;
      return;
    }
    const x = chart.data[0][idx];
    this.#xValue.textContent = x == null ? "" : ": " + (categories[x] ?? brief(x, 7));
    this.#entries.forEach(({value}, i) => value.textContent = brief(chart.data[i + 1][idx]));
  }
}

// Plots that follow each other share a row. Returns the function that lays this one out.
function addPlot(parent, plot) {
  assignLooks(plot);
  const row = parent.lastElementChild?.className === "plots" ? parent.lastElementChild : element(parent, "div", "", "plots");
  const figure = new Figure(row, plot);
  return () => figure.layOut();
}
