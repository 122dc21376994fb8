/* exported assignLooks, themeColour, strokeOf, drawMark, drawSwatch */
// A series is known by its label, and has one look on the whole page. No two have the same mark,
// so they can be told apart with no colour at all.
"use strict";

const COLOURS = [0, 1, 2, 3, 4, 5, 6].map(i => "series-" + i);
const DASHES = [[], [8, 4], [2, 3], [9, 3, 2, 3]];
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", // circle
  "M-4-4h8v8h-8z", // square
  "M0-5L5 4H-5z", // triangle
  "M0-5.5L5 0L0 5.5L-5 0z", // diamond
  "M0 5L5-4H-5z", // triangle on its point
  "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z", // cross
  "M-4.5-4.5h9l-9 9h9z", // hourglass
].map(path => new Path2D(path));
// The two lines of a study's path carry no marks, because marks there stand for PDUs.
const UNMARKED = {BAND: {colour: "band", width: 5, dash: []}, TRACE: {colour: "quiet", width: 1, dash: []}};

const looks = new Map();

const themeColour = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name);
const lookOf = series => UNMARKED[series.style] ?? looks.get(series.label);

function assignLooks(plot) {
  const marked = plot.series.filter(series => !UNMARKED[series.style]);
  for (const {label} of marked) {
    if (looks.has(label)) continue;
    const beside = marked.map(series => looks.get(series.label)).filter(Boolean);
    const uses = value => beside.filter(look => look.colour === value || look.dash === value).length;
    const leastUsed = (values, from) =>
      values.map((_, i) => values[(from + i) % values.length]).reduce((a, b) => uses(b) < uses(a) ? b : a);
    looks.set(label, {mark: looks.size, colour: leastUsed(COLOURS, looks.size), dash: leastUsed(DASHES, 0), width: 2});
  }
}

// The series' line, in uPlot's terms.
function strokeOf(series) {
  const {colour, width, dash} = lookOf(series);
  return {stroke: themeColour(colour), width, dash: dash.map(length => length * devicePixelRatio)};
}

// Each shape serves once filled and once hollow. After those, a series is marked by its number.
function drawMark(context, series, points) {
  const {mark, colour} = lookOf(series);
  if (mark === undefined) return;
  const [ink, paper] = [themeColour(colour), themeColour("paper")];
  context.save();
  context.setLineDash([]);
  Object.assign(context, {font: "bold 11px sans-serif", textAlign: "center", textBaseline: "middle", lineJoin: "round"});
  for (const [x, y] of points) {
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, x, y);
    if (mark < 2 * SHAPES.length) {
      Object.assign(context, {fillStyle: mark % 2 === 0 ? ink : paper, strokeStyle: ink, lineWidth: 1.5});
      context.fill(SHAPES[mark % SHAPES.length]);
      context.stroke(SHAPES[mark % SHAPES.length]);
    } else {
      Object.assign(context, {fillStyle: ink, strokeStyle: paper, lineWidth: 5});
      context.strokeText(mark + 1, 0, 0);
      context.fillText(mark + 1, 0, 0);
    }
  }
  context.restore();
}

function drawSwatch(canvas, series) {
  const [width, height] = [48 * devicePixelRatio, 16 * devicePixelRatio];
  const context = Object.assign(canvas, {width, height}).getContext("2d");
  if (series.style !== "MARKS") {
    const line = strokeOf(series);
    Object.assign(context, {strokeStyle: line.stroke, lineWidth: line.width * devicePixelRatio});
    context.setLineDash(line.dash);
    context.stroke(new Path2D(`M0 ${height / 2}h${width}`));
  }
  drawMark(context, series, [[width / 2, height / 2]]);
}
