// The tables of hosts and senders. A column is a heading and a function that makes its cell.
import { byId, element, number } from './text.js';

export const text = (value, tone = '') => element('td', `text ${tone}`, value ?? '–');
const figure = (value, digits = 0) => element('td', '', number(value, digits));
const mishaps = (value, tone = 'warning') => element('td', value > 0 ? tone : 'quiet', number(value));
const sum = (row, prefix) =>
  Object.entries(row).reduce((total, [key, value]) => total + (key.startsWith(prefix) ? value : 0), 0);

const hostProblem = (host) => host.send_problem || host.ownship_problem;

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
function delay(key, bearableMs) {
  const isTooLong = (host) => host[`delay_${key}_max_ms`] > bearableMs;
  const cell = (host) => {
    const [median, worst] = [host[`delay_${key}_median_ms`], host[`delay_${key}_max_ms`]];
    return element('td', isTooLong(host) ? 'warning' : '', worst === undefined ? '–' : `${number(median, 1)} / ${number(worst, 1)}`);
  };
  return Object.assign(cell, { isTooLong });
}

const DELAYS = [
  ['Delay ms, median / worst', (host) => text(host.name)],
  ['Events', delay('events', 1000)],
  ['Voice', delay('voice', 120)],
  ['States', delay('states', Infinity)],
  ['Emissions', delay('emissions', 2000)],
  ['Data', delay('data', 2000)],
  ['Radio dropped', (host) => mishaps(host.dropped_radio, 'fault')],
];

function withRemark(sender) {
  const problem = sender.mistakes || sender.refusal;
  const worst = sender.worst_entity && `worst: ${sender.worst_entity} ${sender.worst_entity_fault}`;
  const remark = [problem || sender.standing, worst, sender.conflict && `clash: ${sender.conflict}`].filter(Boolean).join('; ');
  return { ...sender, remark, remarkTone: problem || sender.conflict ? 'warning' : 'quiet' };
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
  ['ID clashes', (sender) => mishaps(sender.id_conflicts)],
];

function row(cells) {
  const tr = element('tr');
  tr.append(...cells);
  return tr;
}

/** Words go on a line of their own under the figures, where no screen is too narrow for them. */
function remarkRows({ remark, remarkTone = 'warning' }, width) {
  if (!remark) return [];
  const cell = Object.assign(text('', `remark ${remarkTone}`), { colSpan: width });
  cell.append(element('div', '', remark));
  return [row([cell])];
}

const shown = new Map();

export function fill(id, columns, items, none) {
  // Left alone while nothing changes, so that its text can be selected.
  const content = JSON.stringify([items, none]);
  if (shown.get(id) === content) return;
  shown.set(id, content);
  if (!items.length) {
    byId(id).replaceChildren(row([text(none, 'quiet')]));
    return;
  }
  const rows = items.flatMap((item) => [row(columns.map(([, cell]) => cell(item))), ...remarkRows(item, columns.length)]);
  const headings = columns.map(([heading], i) =>
    element('th', rows[0].children[i].classList.contains('text') ? 'text' : '', heading));
  byId(id).replaceChildren(row(headings), ...rows);
}

const UNHEARD = 'No telemetry yet.';

/** The signs of trouble, the gravest first. What is wrong now goes before a count of old drops. */
const TROUBLES = [
  (host) => host.entities_shed,
  (host) => hostProblem(host),
  (host) => DELAYS.some(([, cell]) => cell.isTooLong?.(host)),
  (host) => sum(host, 'dropped_'),
];

export function showHosts(hosts, heard) {
  const named = Object.entries(hosts)
    .map(([name, host]) => ({ ...host, name, calm: [...TROUBLES, () => true].findIndex((sign) => sign(host)) }))
    .sort((a, b) => a.calm - b.calm);
  fill('hosts', HOSTS, named.map((host) => ({ ...host, remark: hostProblem(host) })), heard ? 'No host is connected.' : UNHEARD);
  fill('delays', DELAYS, named, '');
}

export const showSenders = (senders, heard) => fill('senders', SENDERS, senders.map(withRemark), heard ? 'No sender has been heard.' : UNHEARD);
