// The tables of hosts, senders and alarms. A column is a heading and a function that makes its cell.
import { byId, element, number, words } from './text.js';

const text = (value, tone = '') => element('td', `text ${tone}`, value ?? '–');
const figure = (value, digits = 0) => element('td', '', number(value, digits));
const mishaps = (value, tone = 'warning') => element('td', value > 0 ? tone : 'quiet', number(value));
const sum = (row, prefix) =>
  Object.entries(row).reduce((total, [key, value]) => total + (key.startsWith(prefix) ? value : 0), 0);

const HOSTS = [
  ['Host', (host) => text(host.name)],
  ['Entities', (host) => figure(host.entities)],
  ['Shed', (host) => mishaps(host.entities_shed, 'fault')],
  ['Cable packets/s', (host) => figure(host.cable_packets_per_second)],
  ['Wake-ups/s', (host) => figure(host.packets_per_second)],
  ['Sent MB', (host) => figure(host.bytes_sent === undefined ? null : host.bytes_sent / 1e6, 1)],
  ['Lag ms', (host) => figure(host.lag_ms)],
  ['Cap %', (host) => figure(host.cap_used_percent || null)],
  ['Wake-ups saved', (host) => figure(host.wakeups_saved)],
  ['Queued', (host) => figure(host.pdus_queued)],
  ['Dropped', (host) => mishaps(sum(host, 'dropped_'), 'fault')],
  ['Error m', (host) => figure((host.error_mean_mm ?? 0) / 1000, 2)],
  ['Worst m', (host) => figure((host.error_max_mm ?? 0) / 1000, 1)],
];

/** A class's median and worst wait, marked when the worst is past what the class can bear. */
const delay = (key, bearableMs) => (host) => {
  const [median, worst] = [host[`delay_${key}_median_ms`], host[`delay_${key}_max_ms`]];
  const cell = worst === undefined ? '–' : `${number(median, 1)} / ${number(worst, 1)}`;
  return element('td', worst > bearableMs ? 'warning' : '', cell);
};

const DELAYS = [
  ['Delay ms, median / worst', (host) => text(host.name)],
  ['Events', delay('events', 1000)],
  ['Voice', delay('voice', 120)],
  ['States', delay('states', Infinity)],
  ['Emissions', delay('emissions', 2000)],
  ['Data', delay('data', 2000)],
  ['Radio dropped', (host) => mishaps(host.dropped_radio, 'fault')],
];

function remark(sender) {
  const problem = sender.mistakes || sender.refusal;
  const worst = sender.worst_entity && `worst: ${sender.worst_entity} ${sender.worst_entity_fault}`;
  return text([problem || sender.standing, worst].filter(Boolean).join('; '), problem ? 'warning' : 'quiet');
}

const SENDERS = [
  ['Sender', (sender) => text(sender.id)],
  ['Ex.', (sender) => figure(sender.exercise)],
  ['Address', (sender) => text(sender.address)],
  ['Entities', (sender) => figure(sender.entities)],
  ['PDU/s', (sender) => figure(sender.pdus_per_second)],
  ['Clock', (sender) => text(sender.clock, sender.clock === 'unusable' ? 'warning' : '')],
  ['Offset s', (sender) => figure(sender.clock_offset_s)],
  ['Late beats', (sender) => mishaps(sender.late_heartbeats)],
  ['Jump m', (sender) => element('td', sender.jump_mean_m > 10 ? 'warning' : '', number(sender.jump_mean_m, 1))],
  ['Malformed', (sender) => mishaps(sender.malformed)],
  ['ID clashes', (sender) => Object.assign(mishaps(sender.id_conflicts), { title: sender.conflict ?? '' })],
  ['Remark', remark],
];

const isRaised = (event) => event.state === 'raised';
const tone = (event) => (!isRaised(event) ? 'ok' : event.severity === 'warning' ? 'warning' : 'fault');

function alarm(event) {
  const cell = text(`${words(event.alarm)} ${event.state}`, tone(event));
  if (isRaised(event)) cell.append(element('span', 'quiet', `: ${event.detail}`));
  return cell;
}

const EVENTS = [
  ['Time', (event) => text(new Date(event.time * 1000).toLocaleTimeString('en-GB'), 'quiet')],
  ['Box', (event) => text(event.box)],
  ['Alarm', alarm],
];

function row(cells) {
  const tr = element('tr');
  tr.append(...cells);
  return tr;
}

const shown = new Map();

function fill(id, columns, items, none) {
  // Left alone while nothing changes, so that its text can be selected.
  const content = JSON.stringify(items);
  if (shown.get(id) === content) return;
  shown.set(id, content);
  if (!items.length) {
    byId(id).replaceChildren(row([text(none, 'quiet')]));
    return;
  }
  const rows = items.map((item) => row(columns.map(([, cell]) => cell(item))));
  const headings = columns.map(([heading], i) =>
    element('th', rows[0].children[i].classList.contains('text') ? 'text' : '', heading));
  byId(id).replaceChildren(row(headings), ...rows);
}

export function showHosts(hosts) {
  const named = Object.entries(hosts).map(([name, host]) => ({ ...host, name }));
  fill('hosts', HOSTS, named, 'No host is connected.');
  fill('delays', DELAYS, named, '');
}

export const showSenders = (senders) => fill('senders', SENDERS, senders, 'No sender has been heard.');

export const showEvents = (events) => fill('events', EVENTS, events, 'None raised since the monitor started.');
