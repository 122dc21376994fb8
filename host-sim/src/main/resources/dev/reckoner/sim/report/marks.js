/* global drawMark */
/* exported drawMarks */
// Chooses where a chart's marks go, so that none hides another. Places are in the canvas's pixels.
"use strict";

const markSize = () => 11 * devicePixelRatio;
// The space between the marks that name a line of many points, in sizes of a mark.
const LINE_MARK_GAP = 10;

// The places that marks have taken, in squares of one mark's size.
class Taken {
  #squares = new Map();

  // Takes the place and returns true, unless another mark would overlap one there.
  take([x, y]) {
    const [column, row] = [x, y].map(at => Math.floor(at / markSize()));
    const near = [-1, 0, 1].flatMap(i => [-1, 0, 1].flatMap(j => this.#squares.get(`${column + i} ${row + j}`) ?? []));
    if (near.some(other => Math.hypot(other[0] - x, other[1] - y) < markSize() - 0.01)) return false;
    const square = `${column} ${row}`;
    this.#squares.set(square, [...this.#squares.get(square) ?? [], [x, y]]);
    return true;
  }
}

const between = (a, b, share) => a.map((at, i) => at + share * (b[i] - at));

// A mark on each point. One whose place is taken slides along its line, up to half way to the next point.
function onEachPoint(points, take) {
  return points.flatMap((point, i) => {
    if (!point) return [];
    const next = points[i + 1] ?? points[i - 1];
    if (!next) return besideOthers([point], take, Infinity);
    const length = Math.hypot(next[0] - point[0], next[1] - point[1]) || 1;
    for (let share = 0; share <= 0.5; share += markSize() / length) {
      if (take(between(point, next, share))) return [between(point, next, share)];
    }
    return [];
  });
}

// A mark every so often from `firstX` to `lastX`, and one on each point that has no line to show it.
function alongLine(points, firstX, lastX, take) {
  const places = [];
  let x = firstX;
  points.forEach((point, i) => {
    const next = points[i + 1];
    if (point && !next && !points[i - 1] && take(point)) places.push(point);
    if (!point || !next) return;
    for (x = Math.max(x, point[0]); x < Math.min(next[0], lastX);) {
      const place = between(point, next, (x - point[0]) / (next[0] - point[0]));
      const free = take(place);
      if (free) places.push(place);
      x += markSize() * (free ? LINE_MARK_GAP : 1);
    }
  });
  return places;
}

// A mark with no line moves sideways if its place is taken, to the nearest free one within `reach`.
function besideOthers(points, take, reach) {
  return points.flatMap(([x, y]) => {
    const place = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5].map(steps => steps * markSize())
      .filter(shift => Math.abs(shift) <= reach).map(shift => [x + shift, y]).find(take);
    return place ? [place] : [];
  });
}

// Leaves a gap after each mark, or a dense row of them would merge into a band.
function spacedOut(points, take) {
  let last = [-Infinity, 0];
  return points.filter(point => {
    const clear = Math.hypot(point[0] - last[0], point[1] - last[1]) >= 1.7 * markSize() && take(point);
    if (clear) last = point;
    return clear;
  });
}

// Draws the marks of the given series, and returns sentences on any that are left out.
function drawMarks(chart, plot, shown) {
  const {left, top, width, height} = chart.bbox;
  const inView = point => point && point[0] >= left - 1 && point[0] <= left + width + 1 && point[1] >= top - 1 && point[1] <= top + height + 1;
  const taken = new Taken();
  const take = point => inView(point) && taken.take(point);
  const notes = [];
  const marked = shown.filter(series => series.style === "LINE" || series.style === "MARKS")
    .map(series => {
      const points = series.x.map((x, i) => series.y[i] == null ? null : [chart.valToPos(x, "x", true), chart.valToPos(series.y[i], "y", true)]);
      return {series, points, seen: points.filter(inView)};
    })
    // The rarer marks choose first, so that the common ones do not crowd them out.
    .sort((a, b) => a.seen.length - b.seen.length);
  marked.forEach(({series, points, seen}, i) => {
    let places;
    if (series.style === "LINE") {
      const roomForAll = seen.length > 0 && seen.length * (marked.length + 1) * markSize() <= width;
      places = roomForAll
        ? onEachPoint(points.map(point => inView(point) ? point : null), take)
        : alongLine(points, left + i / marked.length * LINE_MARK_GAP * markSize(), left + width, take);
    } else {
      const halfACategory = width / (chart.scales.x.max - chart.scales.x.min) / 2;
      places = plot.categories.length > 0 ? besideOthers(seen, take, Math.max(0, halfACategory - markSize() / 2)) : spacedOut(seen, take);
      if (places.length < seen.length) notes.push(`${series.label}: ${places.length} of ${seen.length} are marked. Zoom in for the rest.`);
    }
    drawMark(chart.ctx, series, places);
  });
  return notes;
}
