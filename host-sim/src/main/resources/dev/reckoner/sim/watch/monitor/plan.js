// The plan view. It fits the entities until the user moves it, or has it follow one.
import { boxLink, byId, count, element, NAME_ORDER, number, onThemeChange, poll, remPixels, setText } from './text.js';
import { paint } from './plan-draw.js';
import { Finder } from './plan-find.js';
import { listenToKeys, listenToPointers, ZOOM_STEP } from './plan-input.js';
import { View } from './plan-view.js';
import { keyOf, placeText, rangeCircles, readout } from './plan-words.js';

const MIDDLE = { x: 0, y: 0 };
const canvas = document.querySelector('#map canvas');
const view = new View();
const finder = new Finder(choose, redraw);

let scene = { marks: [], byKey: new Map(), shots: [], circles: [] };
let spots = [];
let source = null;
let chosenBox = null;
/** What moves the view: 'fit', 'follow' or 'user'. */
let steering = 'fit';
/** The pinned entity as it was last seen. */
let pinned = null;
let pointer = null;
let isDrawDue = false;

function nearest(pixel) {
  const distance = (spot) => Math.hypot(spot.x - pixel.x, spot.y - pixel.y);
  const reach = 2 * remPixels();
  return spots.filter((spot) => distance(spot) < reach).sort((a, b) => distance(a) - distance(b))[0]?.mark ?? null;
}

function description() {
  if (pinned) {
    const isThere = scene.byKey.has(pinned.key);
    return readout(pinned, !isThere ? 'gone; last seen at' : steering === 'follow' ? 'following' : 'pinned');
  }
  const pointed = pointer && nearest(pointer);
  if (pointed) return readout(pointed);
  const middle = view.isPlaced ? `Middle: ${placeText(view)}` : '';
  return document.activeElement === canvas && canvas.matches(':focus-visible')
    ? `Arrows move, + and − zoom, 0 fits. N and P pin the next or previous entity, F follows it, Esc lets go.\n${middle}`
    : `Click or tap an entity to pin it. Scroll or pinch to zoom.\n${middle}`;
}

function draw() {
  isDrawDue = false;
  Object.assign(view, { width: Math.max(1, canvas.clientWidth), height: Math.max(1, canvas.clientHeight) });
  if (steering === 'fit' && scene.marks.length) view.fit(scene.marks);
  if (steering === 'follow') view.centreOn(pinned);
  const project = view.projection();
  spots = scene.marks.map((mark) => Object.assign(project(mark), { mark })).filter((spot) => view.contains(spot));
  paint(canvas, view, { ...scene, spots, found: finder.found, pinned });
  setText(byId('pointed'), description());
  byId('follow').disabled = !pinned;
  byId('follow').setAttribute('aria-pressed', steering === 'follow');
}

/** However many events ask, the map is painted at most once for each frame of the screen. */
function redraw() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

function steer(how) {
  steering = how;
  redraw();
}

const map = {
  fit: () => steer('fit'),
  toggleFollow: () => pinned && steer(steering === 'follow' ? 'user' : 'follow'),
  hover(pixel) {
    pointer = pixel;
    setText(byId('pointed'), description());
  },
  move(right, down) {
    if (!view.isPlaced) return;
    view.move(right, down);
    steer('user');
  },
  zoom(factor, about = MIDDLE) {
    if (!view.isPlaced) return;
    view.zoom(factor, about);
    steer(steering === 'follow' ? 'follow' : 'user');
  },
  pinch(factor, from, to) {
    map.zoom(factor, from);
    view.move(from.x - to.x, from.y - to.y);
  },
  pin(mark) {
    pinned = mark;
    // The readout changes five times a second, so a screen reader is told only of each new pin.
    setText(byId('announced'), mark ? readout(mark) : '');
    steer(!mark && steering === 'follow' ? 'user' : steering);
  },
  pinAt: (pixel) => map.pin(nearest(pixel)),
  /** Steps through the entities in view, in the order of their IDs. */
  pinNext(step) {
    const marks = spots.map(({ mark }) => mark).sort((a, b) => NAME_ORDER.compare(a.key, b.key));
    const at = marks.findIndex(({ key }) => key === pinned?.key);
    if (marks.length) map.pin(marks.at(at < 0 ? Math.min(step, 0) : (at + step) % marks.length));
  },
};

function choose(key) {
  map.pin(scene.byKey.get(key));
  steer('follow');
  canvas.focus();
}

function showSource() {
  if (!source) return;
  const { box, address } = source;
  setText(byId('plan-box'), `Map of ${box || `the box at ${address}`}`);
  const note = byId('plan-other');
  const words = box ? `This is not the map of ${chosenBox}. ` : `Its telemetry has not named it, so it may not be ${chosenBox}.`;
  note.hidden = chosenBox === null || chosenBox === box;
  const link = box ? `Choose ${box}` : '';
  if (note.textContent !== words + link) note.replaceChildren(words, box && Object.assign(element('a', '', link), { href: boxLink(box) }));
}

function toMark([longitude, latitude, height, course, speed, force, type, damage, exercise, id, marking]) {
  const [kind, domain] = type.split(':', 2).map(Number);
  return { longitude, latitude, height, course, speed, force, type, kind, domain, damage, exercise, id, marking, key: keyOf(exercise, id) };
}

function show(answer) {
  // The banner says that the monitor is away, and the last picture stays, dimmed.
  if (!answer) return;
  const { problem, total, marks: rows, shots } = answer.picture;
  const marks = rows.map(toMark);
  const byKey = new Map(marks.map((mark) => [mark.key, mark]));
  const { circles, note } = rangeCircles(answer.ranges, byKey);
  shots.forEach((shot) => { shot.targetMark = byKey.get(keyOf(shot.exercise, shot.target)); });
  scene = { marks, byKey, shots, circles };
  pinned = byKey.get(pinned?.key) ?? pinned;
  source = answer;
  showSource();
  const part = marks.length < total ? `${number(marks.length)} of ` : '';
  setText(byId('plan-count'), problem || part + count(total, 'entity', 'entities'));
  setText(byId('plan-ranges'), note);
  finder.search(marks);
}

function start() {
  byId('plan').hidden = false;
  listenToPointers(canvas, map);
  listenToKeys(canvas, map);
  byId('follow').addEventListener('click', map.toggleFollow);
  byId('fit').addEventListener('click', map.fit);
  byId('zoom-in').addEventListener('click', () => map.zoom(ZOOM_STEP));
  byId('zoom-out').addEventListener('click', () => map.zoom(1 / ZOOM_STEP));
  new ResizeObserver(redraw).observe(canvas);
  onThemeChange(redraw);
  poll(() => 'plan.json', 200, show);
}

/** `boxName` is that of the box whose figures are beside the map, or null. */
export function showPlan(boxName) {
  if (byId('plan').hidden) start();
  chosenBox = boxName;
  showSource();
}
