// Builds the page from its JSON blocks. Content goes in through textContent only.
"use strict";

// Okabe and Ito's palette, which stays distinct under colour blindness.
const COLOURS = ["#0072b2", "#e69f00", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#000000", "#888888"];
const FEW_POINTS = 40;

function element(parent, tag, text, className) {
  const child = parent.appendChild(document.createElement(tag));
  if (text) child.textContent = text;
  if (className) child.className = className;
  return child;
}

function addTable(parent, columns) {
  const table = element(element(parent, "div", "", "table"), "table");
  const addRow = (tag, textOf) => {
    const row = element(table, "tr");
    columns.forEach(column => element(row, tag, textOf(column), column.numeric && "numeric"));
  };
  addRow("th", column => column.heading);
  columns[0].cells.forEach((_, i) => addRow("td", column => column.cells[i]));
}

const brief = value => value == null ? "" : value.toLocaleString("en", {maximumSignificantDigits: 6});
const isMarks = series => series.style === "DOTS" || series.style === "SQUARES";

function extent(lists, wanted = () => true) {
  const values = lists.flat().filter(value => value != null && wanted(value));
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

// Marks on lines have a colour for each shape, so that they look the same from plot to plot.
function colourOf(plot, i) {
  const style = plot.series.every(isMarks) ? "" : plot.series[i].style;
  return COLOURS[{DOTS: 2, SQUARES: 3}[style] ?? i % COLOURS.length];
}

function look(series, colour) {
  return {
    label: series.label,
    stroke: colour,
    fill: isMarks(series) ? colour : undefined,
    width: isMarks(series) ? 1 : series.x.length > 1000 ? 1.5 : 2,
    dash: series.style === "DASHED" ? [6, 4] : undefined,
    value: (_, value) => brief(value),
  };
}

// Draws a series point by point, so that a line may turn back on itself.
function freePath(series) {
  return chart => {
    const path = new Path2D();
    const r = (series.x.length > 200 ? 1.3 : 3.5) * devicePixelRatio;
    series.x.forEach((value, i) => {
      if (series.y[i] == null) return;
      const x = chart.valToPos(value, "x", true);
      const y = chart.valToPos(series.y[i], "y", true);
      if (series.style === "SQUARES") {
        path.rect(x - r, y - r, 2 * r, 2 * r);
      } else if (series.style === "DOTS") {
        path.moveTo(x + r, y);
        path.arc(x, y, r, 0, 2 * Math.PI);
      } else {
        path.lineTo(x, y);
      }
    });
    const clip = new Path2D();
    clip.rect(chart.bbox.left, chart.bbox.top, chart.bbox.width, chart.bbox.height);
    return {stroke: path, fill: isMarks(series) ? path : null, clip};
  };
}

// Shows at least the given box, with a metre as long on one axis as on the other.
function showBox(chart, [left, right], [bottom, top]) {
  const {width, height} = chart.bbox;
  const perPixel = 0.54 * Math.max((right - left) / width, (top - bottom) / height, 1e-6);
  const around = (middle, half) => ({min: middle - half, max: middle + half});
  // Not at once, because uPlot calls its hooks while it draws.
  queueMicrotask(() => {
    chart.setScale("x", around((left + right) / 2, perPixel * width));
    chart.setScale("y", around((bottom + top) / 2, perPixel * height));
  });
}

function mapChart(figure, plot, options) {
  const showAll = chart => showBox(chart, extent(plot.series.map(s => s.x)), extent(plot.series.map(s => s.y)));
  const zoom = chart => {
    const {left, top, width, height} = chart.select;
    if (width === 0 || height === 0) return;
    showBox(chart, [chart.posToVal(left, "x"), chart.posToVal(left + width, "x")],
      [chart.posToVal(top + height, "y"), chart.posToVal(top, "y")]);
    chart.setSelect({width: 0, height: 0}, false);
  };
  const asSet = (_, min, max) => [min, max];
  return new uPlot({
    ...options,
    mode: 2,
    legend: {...options.legend, live: false},
    cursor: {points: {show: false}, drag: {x: true, y: true, setScale: false}, bind: {dblclick: chart => () => showAll(chart)}},
    scales: {x: {time: false, range: asSet}, y: {range: asSet}},
    series: [{}, ...plot.series.map((series, i) =>
      ({...look(series, colourOf(plot, i)), facets: [{scale: "x", auto: true}, {scale: "y", auto: true}], paths: freePath(series)}))],
    hooks: {ready: [showAll], setSize: [showAll], setSelect: [zoom]},
  }, [null, ...plot.series.map(series => [series.x, series.y])], figure);
}

function graphChart(figure, plot, options) {
  const [least, most] = extent(plot.series.map(series => series.y), value => value > 0);
  const log = plot.log_y && most > 100 * least;
  const inOrder = series => {
    const order = series.x.map((_, i) => i).sort((a, b) => series.x[a] - series.x[b]);
    return [order.map(i => series.x[i]), order.map(i => log && series.y[i] <= 0 ? null : series.y[i])];
  };
  const named = plot.categories.length > 0;
  const xText = value => named ? plot.categories[value] ?? "" : brief(value);
  if (named) Object.assign(options.axes[0], {splits: () => plot.categories.map((_, i) => i), values: (_, at) => at.map(xText)});
  return new uPlot({
    ...options,
    scales: {
      x: {time: false, range: named ? [-0.5, plot.categories.length - 0.5] : undefined},
      y: log ? {distr: 3} : {range: (_, min, max) => [Math.min(min ?? 0, 0), max > 0 ? max * 1.05 : 1]},
    },
    series: [{label: " ", value: (_, value) => xText(value)}, ...plot.series.map((series, i) => ({
      ...look(series, colourOf(plot, i)),
      ...(isMarks(series) && {paths: freePath(series)}),
      points: {show: !isMarks(series) && series.x.length <= FEW_POINTS, size: named ? 9 : 6, fill: colourOf(plot, i)},
    }))],
  }, uPlot.join(plot.series.map(inOrder)), figure);
}

function drawPlot(figure, plot) {
  const values = (_, ticks) => ticks.map(brief);
  const chart = (plot.map ? mapChart : graphChart)(figure, plot, {
    title: plot.title,
    width: figure.clientWidth,
    height: figure.parentNode.dataset.hasMap ? 500 : 320,
    legend: {markers: {dash: (_, i) => plot.series[i - 1].style === "DASHED" ? "dashed" : "solid"}},
    padding: [12, 24, 0, 0],
    axes: [{label: plot.x_label, size: 34, space: 70, values}, {label: plot.y_label, size: 68, values}],
  });
  addEventListener("resize", () => {
    if (figure.clientWidth !== chart.width) chart.setSize({width: figure.clientWidth, height: chart.height});
  });
}

const main = document.querySelector("main");
const figures = [];
for (const {kind, content} of JSON.parse(document.getElementById("blocks").textContent)) {
  if (kind === "table") {
    addTable(main, content);
  } else if (kind === "plot") {
    const row = main.lastElementChild.className === "plots" ? main.lastElementChild : element(main, "div", "", "plots");
    if (content.map) row.dataset.hasMap = "yes";
    figures.push([element(row, "figure"), content]);
  } else {
    element(main, kind, content);
  }
}
document.title = document.querySelector("h1").textContent;
// Widths are known only once every figure is in its row.
figures.forEach(([figure, plot]) => drawPlot(figure, plot));
