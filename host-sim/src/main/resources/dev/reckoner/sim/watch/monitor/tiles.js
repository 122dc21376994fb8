// A tile for each box.
import { arrange, boxLink, byId, count, duration, element, NAME_ORDER, number, setText, shortNames, words } from './text.js';

// The more boxes there are, the smaller their tiles and the shorter their names.
const SIZES = [
  { style: 'crowd', overBoxes: 60, nameChars: 9 },
  { style: 'many', overBoxes: 8, nameChars: 16 },
  { style: '', overBoxes: -1, nameChars: 60 },
];
const tiles = new Map();

export const isLive = (box) => ['ok', 'warning', 'fault'].includes(box.health);

export const silence = (box) => (box.silent_s === null ? 'No telemetry yet' : `No telemetry for ${duration(box.silent_s)}`);

function tileLines(box) {
  const shared = box.shared_name && 'two boxes have this name';
  if (!isLive(box)) return [silence(box), shared || ''];
  return [
    `${number(box.pdus_per_second)} PDU/s · ${count(box.entities, 'entity', 'entities')} · ${number(box.busy_percent)}% busy`,
    [shared, ...box.alarms.map(words), box.suspect && `check sender ${box.suspect}`].filter(Boolean).join(' · '),
  ];
}

// Tiles are kept from one refresh to the next, so that a click or the focus is never lost.
function tile(box, label, shownName) {
  if (!tiles.has(box.name)) {
    const link = element('a');
    link.href = boxLink(box.name);
    link.append(...['name', 'health', 'load', 'note'].map((part) => element('span', part)));
    tiles.set(box.name, link);
  }
  const link = tiles.get(box.name);
  const [name, health, load, note] = link.children;
  const [loadText, noteText] = tileLines(box);
  link.className = `tile ${box.health}`;
  link.title = `${box.name}\n${loadText}\n${noteText}`;
  link.setAttribute('aria-current', box.name === shownName);
  setText(name, label);
  setText(health, box.health);
  setText(load, loadText);
  setText(note, noteText || (isLive(box) ? 'No alarms' : ''));
  note.classList.toggle('quiet', !noteText);
  return link;
}

/** The boxes come in order of health, and are put in order of name within each. */
export function showTiles(boxes, shownName) {
  const size = SIZES.find(({ overBoxes }) => boxes.length > overBoxes);
  const labels = shortNames(boxes.map((box) => box.name), size.nameChars);
  const healths = [...new Set(boxes.map((box) => box.health))];
  byId('boxes').className = size.style;
  arrange(byId('boxes'), [...boxes]
    .sort((a, b) => healths.indexOf(a.health) - healths.indexOf(b.health) || NAME_ORDER.compare(a.name, b.name))
    .map((box) => tile(box, labels.get(box.name), shownName)));
  tiles.forEach((link, name) => link.isConnected || tiles.delete(name));
}
