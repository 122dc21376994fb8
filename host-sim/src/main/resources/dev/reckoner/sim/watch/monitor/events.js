// The table of alarms and outages, with its filter by box and its older rows.
import { byId, element, getJson, NAME_ORDER, shortNames, words } from './text.js';
import { fill, text } from './tables.js';

const LABEL_CHARS = 16;
const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });
const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

const filter = byId('event-box');
const older = byId('older');
let boxNames = [];
let rows = [];
let hasOlder = false;
let isExtended = false;

const tone = (row) => (row.state === 'cleared' || row.severity === 'ok' ? 'ok' : row.severity === 'warning' ? 'warning' : 'fault');

function when(row) {
  const date = new Date(row.time * 1000);
  const cell = text('', 'quiet');
  const time = Object.assign(element('time'), { dateTime: date.toISOString() });
  time.append(element('span', '', DAY.format(date)), ' ', element('span', '', CLOCK.format(date)));
  cell.append(time);
  return cell;
}

function who(row) {
  const cell = Object.assign(text('', row.box ? '' : 'quiet'), { title: row.box });
  cell.append(element('div', 'box', row.box ? row.label : 'all'));
  return cell;
}

function what(row) {
  const cell = text(`${words(row.alarm)} ${row.state}`.trim(), tone(row));
  if (row.detail) cell.append(element('span', 'quiet', `: ${row.detail}`));
  return cell;
}

const COLUMNS = [
  ['Time', when],
  ['Box', who],
  ['Event', what],
];

/** Left alone unless the names change, since that would close an open list. */
function offer(names) {
  const chosen = filter.value;
  if (names.length === filter.length - 1 && names.every((name, i) => name === filter[i + 1].value)) return;
  filter.replaceChildren(filter[0], ...names.map((name) => new Option(name, name, false, name === chosen)));
}

function draw() {
  const names = [...new Set([...boxNames, ...rows.map((row) => row.box), filter.value])].filter(Boolean).sort(NAME_ORDER.compare);
  const labels = shortNames(names, LABEL_CHARS);
  offer(names);
  fill('events', COLUMNS, rows.map((row) => ({ ...row, label: labels.get(row.box) })), 'None in the history.');
  if (!hasOlder && document.activeElement === older) byId('events').parentElement.focus({ preventScroll: true });
  older.hidden = !hasOlder;
}

/** The page of rows before that ID, or null if it did not come or the filter has changed meanwhile. */
async function fetchPage(beforeId) {
  const box = filter.value;
  const page = await getJson(`events.json?${beforeId}/${encodeURIComponent(box)}`);
  return box === filter.value ? page : null;
}

function merge(page) {
  const all = new Map([...rows, ...page.rows].map((row) => [row.id, row]));
  rows = [...all.values()].sort((a, b) => b.time - a.time || b.id - a.id);
}

async function refresh() {
  const page = await fetchPage(0);
  if (!page) return;
  // Older rows stay only while they join up with the newest, or there would be a hole between them.
  const last = page.rows.at(-1);
  isExtended &&= page.more && rows.some((row) => row.id === last.id && row.time === last.time);
  if (isExtended) merge(page);
  else [rows, hasOlder] = [page.rows, page.more];
  draw();
}

older.addEventListener('click', async () => {
  const page = await fetchPage(rows.at(-1).id);
  if (!page) return;
  merge(page);
  [isExtended, hasOlder] = [true, page.more];
  draw();
});

filter.addEventListener('change', () => {
  isExtended = false;
  byId('events').parentElement.scrollTop = 0;
  refresh();
});

export function showEvents(boxes) {
  boxNames = boxes.map((box) => box.name);
  refresh();
}
