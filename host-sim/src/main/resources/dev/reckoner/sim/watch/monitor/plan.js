// The plan view: north is up, and it fits the entities until the user zooms or drags.
import { byId, colour, number, poll, remPixels } from './text.js';

const METRES_PER_DEGREE = 111_200;
const FORCE_COLOURS = ['warning', 'blue', 'fault', 'ok'];
const MUNITION = 2;
const AIR = [[0, -1.5], [1, 1.1], [-1, 1.1]];
const SEA = [[0, -1.3], [1.1, 0], [0, 1.3], [-1.1, 0]];
const LAND = [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]];
const DOT = LAND.map(([x, y]) => [x / 2, y / 2]);
const SHAPE_BY_DOMAIN = [LAND, LAND, AIR, SEA, SEA, AIR];
const MOST_LABELLED = 80;

const canvas = document.querySelector('#map canvas');
let marks = [];
let degrees = true;
let view = null;
let fitting = true;
let pointer = null;

const sorted = (values) => Float64Array.from(values).sort();
const wrapped = (x) => (degrees ? x - 360 * Math.round(x / 360) : x);
const northScale = () => (degrees ? METRES_PER_DEGREE : 1);
const eastScale = (y) => (degrees ? METRES_PER_DEGREE * Math.max(0.01, Math.cos((y * Math.PI) / 180)) : 1);

/** The middle and the span of some values, leaving out the strays at either end. */
function extent(values) {
  const order = sorted(values);
  const strays = Math.floor(order.length / 200);
  const [low, high] = [order[strays], order[order.length - 1 - strays]];
  return [(low + high) / 2, high - low];
}

function fit() {
  const pivot = sorted(marks.map((mark) => mark.x))[marks.length >> 1];
  const [x, width] = extent(marks.map((mark) => wrapped(mark.x - pivot)));
  const [y, height] = extent(marks.map((mark) => mark.y));
  const needed = Math.max((width * eastScale(y)) / canvas.clientWidth, (height * northScale()) / canvas.clientHeight, 1);
  const next = { x: pivot + x, y, metresPerPixel: 1.15 * needed };
  // A view that followed every small change would never keep still.
  const drift = view ? Math.hypot(...offset(next)) : Infinity;
  if (drift > canvas.clientHeight / 20 || Math.abs(Math.log(next.metresPerPixel / view.metresPerPixel)) > 0.12) view = next;
}

/** Pixels right of and below the middle. */
const offset = (place) => [
  (wrapped(place.x - view.x) * eastScale(view.y)) / view.metresPerPixel,
  ((view.y - place.y) * northScale()) / view.metresPerPixel,
];

function move(right, down) {
  view.x += (right * view.metresPerPixel) / eastScale(view.y);
  view.y -= (down * view.metresPerPixel) / northScale();
  fitting = false;
}

function drawMark(pen, { mark, x, y }, size) {
  const shape = mark.kind === MUNITION ? DOT : SHAPE_BY_DOMAIN[mark.domain] ?? LAND;
  const turn = shape === AIR ? (mark.course * Math.PI) / 180 : 0;
  const [cos, sin] = [size * Math.cos(turn), size * Math.sin(turn)];
  pen.beginPath();
  shape.forEach(([a, b]) => pen.lineTo(x + a * cos - b * sin, y + a * sin + b * cos));
  pen.fill();
}

/** Leaves out a label that would run into another mark's place, or off the edge. */
function drawLabels(pen, visible, rem) {
  for (const spot of visible) {
    const label = spot.mark.marking || spot.mark.id;
    const end = spot.x + rem + pen.measureText(label).width;
    const blocked = visible.some(({ x, y }) => x > spot.x && x < end && Math.abs(y - spot.y) < 0.8 * rem);
    if (!blocked && end < canvas.clientWidth / 2) pen.fillText(label, spot.x + 0.7 * rem, spot.y + 0.3 * rem);
  }
}

function drawScale(pen, rem) {
  const most = 7 * rem * view.metresPerPixel;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * [5, 2, 1].find((step) => step * power <= most);
  const [x, y] = [0.7 * rem - canvas.clientWidth / 2, canvas.clientHeight / 2 - 0.7 * rem];
  pen.fillRect(x, y, metres / view.metresPerPixel, rem / 7);
  pen.fillText(metres < 1000 ? `${number(metres)} m` : `${number(metres / 1000)} km`, x, y - 0.4 * rem);
}

function describe(visible, rem) {
  const distance = ({ x, y }) => Math.hypot(x - pointer[0], y - pointer[1]);
  const near = pointer && visible.filter((spot) => distance(spot) < 2 * rem).sort((a, b) => distance(a) - distance(b))[0];
  const mark = near?.mark;
  byId('pointed').textContent = mark
    ? `${mark.marking} · ${mark.id} · ${number(mark.height)} m high · ${mark.speed} m/s · course ${mark.course}°`
    : 'Point to identify, scroll to zoom, double-click to fit.';
}

function draw() {
  const [width, height, rem] = [canvas.clientWidth, canvas.clientHeight, remPixels()];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  if (fitting && marks.length) fit();
  if (!view) return;
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(width / 2, height / 2);
  pen.font = `${0.8 * rem}px system-ui`;
  const visible = marks
    .map((mark) => { const [x, y] = offset(mark); return { mark, x, y }; })
    .filter(({ x, y }) => Math.abs(x) < width / 2 && Math.abs(y) < height / 2);
  const size = Math.min(0.35 * rem, Math.max(1.5, 0.16 * Math.sqrt((width * height) / visible.length)));
  const colours = FORCE_COLOURS.map(colour);
  for (const spot of visible) {
    // Above 3, DIS forces repeat as friendly, opposing and neutral.
    pen.fillStyle = colours[spot.mark.force && 1 + ((spot.mark.force - 1) % 3)];
    drawMark(pen, spot, size);
  }
  pen.fillStyle = colour('text');
  if (visible.length <= MOST_LABELLED) drawLabels(pen, visible, rem);
  drawScale(pen, rem);
  describe(visible, rem);
}

function show(plan) {
  marks = (plan?.marks ?? []).map(([x, y, height, course, speed, force, kind, domain, id, marking]) =>
    ({ x, y, height, course, speed, force, kind, domain, id, marking }));
  degrees = plan?.degrees ?? degrees;
  const part = marks.length < plan?.total ? `${number(marks.length)} of ` : '';
  byId('plan-count').textContent = plan ? plan.problem || `${part}${number(plan.total)} entities` : '';
  draw();
}

const fromMiddle = (event) => [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];

function zoom(event) {
  event.preventDefault();
  if (!view) return;
  const [x, y] = fromMiddle(event);
  move(x, y);
  view.metresPerPixel = Math.min(1e5, Math.max(0.05, view.metresPerPixel * Math.exp(event.deltaY / 400)));
  move(-x, -y);
  draw();
}

function point(event) {
  pointer = fromMiddle(event);
  if (view && event.buttons === 1) move(-event.movementX, -event.movementY);
  draw();
}

export function startPlan() {
  if (!byId('plan').hidden) return;
  byId('plan').hidden = false;
  canvas.addEventListener('wheel', zoom, { passive: false });
  canvas.addEventListener('pointermove', point);
  canvas.addEventListener('pointerleave', () => { pointer = null; });
  canvas.addEventListener('dblclick', () => { fitting = true; });
  poll(() => 'plan.json', 200, show);
}
