// The header and the chosen box, and the once-a-second refresh of everything but the plan view.
import { byId, count, duration, element, getJson, number, poll, setText, words } from './text.js';
import { showCharts } from './charts.js';
import { showEvents } from './events.js';
import { showHosts, showSenders } from './tables.js';
import { showPlan } from './plan.js';
import { isLive, showTiles, silence } from './tiles.js';

/** The name in the page's address, or an empty string. A stray % or & in a typed one is taken as it is. */
const wantedName = () => new URLSearchParams(`name=${location.hash.slice(1).replace(/[&+]/g, encodeURIComponent)}`).get('name');
const address = () => `fleet.json?${encodeURIComponent(wantedName())}`;

function showHeader(fleet) {
  const counts = new Map();
  fleet.boxes.forEach((box) => counts.set(box.health, (counts.get(box.health) ?? 0) + 1));
  byId('counts').replaceChildren(...[...counts].map(([health, n]) => element('span', health, `${n} ${health}`)));
  const { unreadable } = fleet.messages;
  byId('broker').textContent = fleet.broker + (unreadable ? ` · ${count(unreadable, 'unreadable message')}` : '');
}

function problem(fleet) {
  if (!fleet) return 'The monitor does not answer. What is shown is out of date.';
  if (fleet.broker_problem !== null) {
    return `Not connected to ${fleet.broker}${fleet.broker_problem && `: ${fleet.broker_problem}`}. Still trying.`;
  }
  if (fleet.history_problem) return fleet.history_problem;
  if (fleet.messages.over_limit) return 'The monitor has reached its limit of boxes, and has left some out.';
  return fleet.boxes.length ? '' : 'No box has published yet. Set mqtt.broker in each box\'s configuration.';
}

function facts(shown) {
  const box = shown.reading.box;
  if (!isLive(shown)) return `${shown.health}: ${silence(shown).toLowerCase()}`;
  return [
    box.alarms && `alarms: ${words(box.alarms).replaceAll(',', ', ')}`,
    count(box.entities, 'entity', 'entities'),
    `up ${duration(box.uptime_s ?? 0)}`,
    box.memory_resident_bytes && `${number(box.memory_resident_bytes / 1e6)} MB`,
    box.temperature_c && `${number(box.temperature_c)} °C`,
    box.supply_voltage && `supply voltage ${box.supply_voltage}`,
    box.record_folder && `recorded ${number(box.record_used_bytes / 1e6)} MB, room for ${number(box.record_room_bytes / 1e6)} MB`,
    box.record_datagrams_lost && `${count(box.record_datagrams_lost, 'datagram')} not recorded`,
    box.record_problem && `recording: ${box.record_problem}`,
    box.version && `version ${box.version}`,
  ].filter(Boolean).join(' · ');
}

function showDetail(shown) {
  const detail = byId('detail');
  detail.hidden = !shown;
  if (!shown) return;
  detail.classList.toggle('old', !isLive(shown));
  setText(byId('name'), shown.name);
  setText(byId('facts'), facts(shown));
  byId('shared-name').hidden = !shown.shared_name;
  showCharts(shown.name);
  const heard = Object.keys(shown.reading.box).length > 0;
  showHosts(shown.reading.hosts, heard);
  showSenders(shown.reading.senders, heard);
}

function show(fleet) {
  const banner = byId('banner');
  setText(banner, problem(fleet));
  banner.hidden = !banner.textContent;
  document.body.classList.toggle('cut-off', !fleet);
  if (!fleet) {
    document.title = 'No answer · Reckoner fleet';
    return;
  }
  const wanted = wantedName();
  const isMissing = wanted !== '' && !fleet.boxes.some((box) => box.name === wanted);
  // An answer may have been on its way while another box was chosen.
  if (wanted && !isMissing && fleet.shown.name !== wanted) return;
  const shown = isMissing ? null : fleet.shown;
  const subject = shown ? `${shown.name}: ${shown.health}` : isMissing && `${wanted}: not known`;
  document.title = subject ? `${subject} · Reckoner fleet` : 'Reckoner fleet';
  byId('missing').hidden = !isMissing;
  setText(byId('missing-name'), wanted);
  showHeader(fleet);
  showTiles(fleet.boxes, shown?.name);
  showDetail(shown);
  showEvents(fleet.boxes);
  if (fleet.has_plan) showPlan(shown?.name ?? null);
  // The monitor was started again with no --connect, and the map that stands is a dead one.
  else if (!byId('plan').hidden) location.reload();
}

addEventListener('hashchange', async () => show(await getJson(address())));
poll(address, 1000, show);
