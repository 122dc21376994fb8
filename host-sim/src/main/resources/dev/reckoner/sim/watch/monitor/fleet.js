// The header and the tiles, and the once-a-second refresh of everything but the plan view.
import { byId, duration, element, number, poll, words } from './text.js';
import { showCharts } from './charts.js';
import { showEvents, showHosts, showSenders } from './tables.js';
import { startPlan } from './plan.js';

const MANY_BOXES = 8;
const CROWD_OF_BOXES = 60;
const NAME_ORDER = new Intl.Collator('en', { numeric: true });
const tiles = new Map();

const isLive = (box) => ['ok', 'warning', 'fault'].includes(box.health);
const address = () => `fleet.json?${location.hash.slice(1)}`;

function showHeader(fleet) {
  const counts = new Map();
  fleet.boxes.forEach((box) => counts.set(box.health, (counts.get(box.health) ?? 0) + 1));
  byId('counts').replaceChildren(...[...counts].map(([health, n]) => element('span', health, `${n} ${health}`)));
  const { unreadable } = fleet.messages;
  byId('broker').textContent = fleet.broker + (unreadable ? ` · ${number(unreadable)} unreadable messages` : '');
}

function problem(fleet) {
  if (!fleet) return 'The monitor does not answer. What is shown is out of date.';
  if (fleet.broker_problem !== null) {
    return `Not connected to ${fleet.broker}${fleet.broker_problem && `: ${fleet.broker_problem}`}. Still trying.`;
  }
  if (fleet.messages.over_limit) return 'The monitor has reached its limit of boxes, and has left some out.';
  return fleet.boxes.length ? '' : 'No box has published yet. Set mqtt.broker in each box\'s configuration.';
}

function tileLines(box) {
  if (!isLive(box)) {
    return [box.silent_s === null ? 'No telemetry yet' : `No telemetry for ${duration(box.silent_s)}`, ''];
  }
  return [
    `${number(box.pdus_per_second)} PDU/s · ${number(box.entities)} entities · ${number(box.busy_percent)}% busy`,
    [...box.alarms.map(words), ...(box.suspect ? [`check sender ${box.suspect}`] : [])].join(' · '),
  ];
}

// Tiles are kept from one refresh to the next, so that a click or the focus is never lost.
function tile(box, shownName) {
  if (!tiles.has(box.name)) {
    const link = element('a');
    link.href = `#${encodeURIComponent(box.name)}`;
    link.append(element('span', 'name', box.name), ...['health', 'load', 'note'].map((part) => element('span', part)));
    tiles.set(box.name, link);
  }
  const link = tiles.get(box.name);
  const [, health, load, note] = link.children;
  const [loadText, noteText] = tileLines(box);
  link.className = `tile ${box.health}`;
  link.title = `${box.name}\n${loadText}\n${noteText}`;
  link.setAttribute('aria-current', box.name === shownName);
  health.textContent = box.health;
  load.textContent = loadText;
  note.textContent = noteText || (isLive(box) ? 'No alarms' : '');
  note.classList.toggle('quiet', !noteText);
  return link;
}

function showTiles(fleet) {
  const list = byId('boxes');
  // The boxes come in order of health. Within each, box-9 goes before box-10.
  const healths = [...new Set(fleet.boxes.map((box) => box.health))];
  const wanted = [...fleet.boxes]
    .sort((a, b) => healths.indexOf(a.health) - healths.indexOf(b.health) || NAME_ORDER.compare(a.name, b.name))
    .map((box) => tile(box, fleet.shown?.name));
  if (wanted.length !== list.children.length || wanted.some((link, i) => link !== list.children[i])) {
    list.replaceChildren(...wanted);
    tiles.forEach((link, name) => link.isConnected || tiles.delete(name));
  }
  list.classList.toggle('many', wanted.length > MANY_BOXES);
  list.classList.toggle('crowd', wanted.length > CROWD_OF_BOXES);
}

function facts(shown) {
  const box = shown.reading.box;
  if (!isLive(shown)) return `${shown.health}: ${tileLines(shown)[0].toLowerCase()}`;
  return [
    box.alarms && `alarms: ${words(box.alarms).replaceAll(',', ', ')}`,
    `${number(box.entities)} entities`,
    `up ${duration(box.uptime_s ?? 0)}`,
    box.memory_resident_bytes && `${number(box.memory_resident_bytes / 1e6)} MB`,
    box.temperature_c && `${number(box.temperature_c)} °C`,
    box.supply_voltage && `supply voltage ${box.supply_voltage}`,
    box.record_folder && `recorded ${number(box.record_used_bytes / 1e6)} MB, room for ${number(box.record_room_bytes / 1e6)} MB`,
    box.record_datagrams_lost && `${number(box.record_datagrams_lost)} datagrams not recorded`,
    box.record_problem && `recording: ${box.record_problem}`,
    box.version && `version ${box.version}`,
  ].filter(Boolean).join(' · ');
}

function showDetail({ shown, charts }) {
  const detail = byId('detail');
  detail.hidden = !shown;
  if (!shown) return;
  detail.classList.toggle('old', !isLive(shown));
  byId('name').textContent = shown.name;
  byId('facts').textContent = facts(shown);
  showCharts(charts);
  showHosts(shown.reading.hosts);
  showSenders(shown.reading.senders);
}

function show(fleet) {
  const banner = byId('banner');
  banner.textContent = problem(fleet);
  banner.hidden = !banner.textContent;
  document.body.classList.toggle('cut-off', !fleet);
  if (!fleet) return;
  showHeader(fleet);
  showTiles(fleet);
  showDetail(fleet);
  showEvents(fleet.events);
  if (fleet.has_plan) startPlan();
}

addEventListener('hashchange', async () => show(await (await fetch(address())).json()));
poll(address, 1000, show);
