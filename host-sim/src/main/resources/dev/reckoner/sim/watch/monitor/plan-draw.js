// Paints the map. A spot is a mark with its pixel, counted from the middle.
import { colour, remPixels } from './text.js';
import { travel } from './plan-view.js';
import { distanceText, latitudeText, longitudeText, side } from './plan-words.js';

const SIDE_COLOURS = { other: 'warning', friendly: 'blue', opposing: 'fault', neutral: 'ok' };
const MUNITION = 2;
const AIR = [[0, -1.5], [1, 1.1], [-1, 1.1]];
const SEA = [[0, -1.3], [1.1, 0], [0, 1.3], [-1.1, 0]];
const LAND = [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]];
const DOT = LAND.map(([x, y]) => [x / 2, y / 2]);
const SHAPE_BY_DOMAIN = [LAND, LAND, AIR, SEA, SEA, AIR];
const MOST_LABELLED = 120;
const MOST_RINGED = 200;
const LEAST_SHAPED_PIXELS = 1.5;
const SHOT_FADES_NANOS = 7e9;
const CIRCLE_STEPS = 120;

/** The greatest of 1, 2 or 5 times a power of ten that is at most this. */
function roundStep(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((step) => step * power <= most) ?? 1);
}

function stroke(pen, points) {
  pen.beginPath();
  points.forEach(([x, y]) => pen.lineTo(x, y));
  pen.stroke();
}

function ring(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** Text on a patch of its own, so that it can be read over marks. */
function tag(pen, text, x, y, rem) {
  const ink = pen.fillStyle;
  pen.fillStyle = colour('panel');
  pen.fillRect(x - 0.1 * rem, y - 0.9 * rem, pen.measureText(text).width + 0.2 * rem, 1.15 * rem);
  pen.fillStyle = ink;
  pen.fillText(text, x, y);
}

/** The round angles in view along one axis, each with its pixels from the middle and the decimals that it needs. */
function gridLines(middle, pixelsPerDegree, pixels, mostApartPixels) {
  const step = roundStep(Math.min(20, mostApartPixels / pixelsPerDegree));
  const digits = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
  const reach = Math.min(180, pixels / 2 / pixelsPerDegree);
  const lines = [];
  for (let n = Math.ceil((middle - reach) / step); n * step <= middle + reach; n++) {
    lines.push({ degrees: n * step, digits, at: (n * step - middle) * pixelsPerDegree });
  }
  return lines;
}

function drawGrid(pen, view, rem) {
  const [right, bottom] = [view.width / 2, view.height / 2];
  const [east, north] = view.pixelsPerDegree;
  [pen.strokeStyle, pen.fillStyle] = [colour('line'), colour('dim')];
  let labelledTo = -Infinity;
  for (const { degrees, digits, at } of gridLines(view.longitude, east, view.width, 14 * rem)) {
    const label = longitudeText(degrees, digits);
    const end = at + 0.5 * rem + pen.measureText(label).width;
    stroke(pen, [[at, -bottom], [at, bottom]]);
    if (at > labelledTo && end < right) {
      pen.fillText(label, at + 0.2 * rem, rem - bottom);
      labelledTo = end;
    }
  }
  for (const { degrees, digits, at } of gridLines(view.latitude, north, view.height, 14 * rem)) {
    if (Math.abs(degrees) > 90) continue;
    stroke(pen, [[-right, -at], [right, -at]]);
    // The corners belong to the longitudes and the scale.
    if (Math.abs(at) < bottom - 2.3 * rem) pen.fillText(latitudeText(degrees, digits), 0.2 * rem - right, -at - 0.2 * rem);
  }
}

function drawRanges(pen, view, circles, rem) {
  const [east, north] = view.pixelsPerDegree;
  pen.strokeStyle = pen.fillStyle = colour('stale');
  pen.setLineDash([rem / 2, rem / 4]);
  for (const { centre, metres, label } of circles) {
    const { x, y } = view.projection()(centre);
    // Counted from the centre, so that the far side of the earth does not cut the circle in two.
    const points = Array.from({ length: CIRCLE_STEPS + 1 }, (_, i) => travel(centre, (2 * Math.PI * i) / CIRCLE_STEPS, metres))
      .map((place) => [x + (place.longitude - centre.longitude) * east, y - (place.latitude - centre.latitude) * north]);
    stroke(pen, points);
    tag(pen, label, points[0][0] - pen.measureText(label).width / 2, points[0][1] - 0.4 * rem, rem);
  }
  pen.setLineDash([]);
}

function drawShape(pen, { mark, x, y }, size) {
  const shape = mark.kind === MUNITION ? DOT : SHAPE_BY_DOMAIN[mark.domain] ?? LAND;
  const turn = shape === AIR ? (mark.course * Math.PI) / 180 : 0;
  const [cos, sin] = [size * Math.cos(turn), size * Math.sin(turn)];
  pen.beginPath();
  shape.forEach(([a, b]) => pen.lineTo(x + a * cos - b * sin, y + a * sin + b * cos));
  pen.fill();
}

function drawMarks(pen, view, spots, rem) {
  const size = Math.min(0.35 * rem, 0.16 * Math.sqrt((view.width * view.height) / spots.length));
  for (const [name, tone] of Object.entries(SIDE_COLOURS)) {
    pen.fillStyle = colour(tone);
    for (const spot of spots.filter(({ mark }) => side(mark) === name)) {
      // Too small a shape cannot be made out, and a square is much quicker to paint.
      if (size < LEAST_SHAPED_PIXELS) pen.fillRect(spot.x - 1, spot.y - 1, 2, 2);
      else drawShape(pen, spot, size);
    }
  }
}

/** A Fire is a ring with a line to its target, and a Detonation is a star. */
function drawShots(pen, view, shots, rem) {
  const project = view.projection();
  pen.strokeStyle = colour('shot');
  for (const shot of shots) {
    const { x, y } = project(shot);
    pen.globalAlpha = 1 - shot.age_nanos / SHOT_FADES_NANOS;
    if (shot.detonation) {
      for (let turn = 0; turn < Math.PI; turn += Math.PI / 4) {
        const [a, b] = [0.6 * rem * Math.cos(turn), 0.6 * rem * Math.sin(turn)];
        stroke(pen, [[x - a, y - b], [x + a, y + b]]);
      }
    } else {
      ring(pen, { x, y }, 0.45 * rem);
      const target = shot.targetMark && project(shot.targetMark);
      if (target) stroke(pen, [[x, y], [target.x, target.y]]);
    }
  }
  pen.globalAlpha = 1;
}

const labelOf = ({ mark }) => mark.marking || mark.id;

/** Leaves out a label that would run into another mark's place, or off the edge. */
function drawLabels(pen, view, spots, rem) {
  for (const spot of spots) {
    const end = spot.x + rem + pen.measureText(labelOf(spot)).width;
    const blocked = spots.some(({ x, y }) => x > spot.x && x < end && Math.abs(y - spot.y) < 0.8 * rem);
    if (!blocked && end < view.width / 2) pen.fillText(labelOf(spot), spot.x + 0.9 * rem, spot.y + 0.3 * rem);
  }
}

function drawPin(pen, spot, rem) {
  ring(pen, spot, 0.7 * rem);
  tag(pen, labelOf(spot), spot.x + 0.9 * rem, spot.y + 0.3 * rem, rem);
}

function drawScale(pen, view, rem) {
  const metres = roundStep(7 * rem * view.metresPerPixel);
  const [x, y] = [0.7 * rem - view.width / 2, view.height / 2 - 0.7 * rem];
  pen.fillRect(x, y, metres / view.metresPerPixel, rem / 7);
  pen.fillText(distanceText(metres), x, y - 0.4 * rem);
}

export function paint(canvas, view, { spots, shots, circles, found, pinned }) {
  const [width, height] = [view.width, view.height].map((pixels) => Math.round(pixels * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [pen, rem] = [canvas.getContext('2d'), remPixels()];
  pen.reset();
  if (!view.isPlaced) return;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, width / 2, height / 2);
  pen.font = `${0.85 * rem}px system-ui`;
  drawGrid(pen, view, rem);
  pen.lineWidth = rem / 8;
  drawMarks(pen, view, spots, rem);
  drawRanges(pen, view, circles, rem);
  drawShots(pen, view, shots, rem);
  pen.strokeStyle = pen.fillStyle = colour('text');
  if (spots.length <= MOST_LABELLED) drawLabels(pen, view, spots, rem);
  if (found.size <= MOST_RINGED) spots.filter(({ mark }) => found.has(mark)).forEach((spot) => ring(pen, spot, 0.5 * rem));
  spots.filter(({ mark }) => mark === pinned).forEach((spot) => drawPin(pen, spot, rem));
  drawScale(pen, view, rem);
}
