// The charts of one box. Each heading is also the legend, with the values now or under the cursor.
import { byId, colour, element, getJson, number, onThemeChange, remPixels } from './text.js';

const CHARTS = [
  { title: 'PDUs/s', leastTop: 10, lines: { pdus_per_second: 'mean', pdus_per_second_peak: '200 ms peak' } },
  {
    title: 'Errors/s',
    leastTop: 4,
    lines: { frames_late: 'late frames', pdus_malformed: 'malformed', kernel_drops: 'drops', entities_timed_out: 'timeouts' },
  },
  {
    title: 'Frames, ms (99%)',
    leastTop: 2,
    scale: 1e-3,
    lines: { frame_time_p99_us: 'to make', frame_lateness_p99_us: 'lateness' },
  },
  { title: 'CPU, % of a core', leastTop: 20, lines: { loop_busy_percent: 'box thread', cpu_percent: 'process' } },
];
const COLOURS = ['blue', 'warning', 'fault', 'stale'];
const GAP_S = 3;
const LEAST_STEPS = 60;
const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const TIME_STEPS = [15, 30, ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE), ...[1, 2, 3, 6, 12].map((n) => n * HOUR), DAY, 2 * DAY, 7 * DAY];
const VALUE_STEPS = Array.from({ length: 20 }, (_, power) => [1, 2, 5].map((n) => (n * 10 ** power) / 10)).flat();
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 6 });
const MOMENT = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', hour: 'numeric', minute: 'numeric', second: 'numeric' });

const spanChoice = byId('span');
let box = null;
let drawn = { span_s: 600, step_s: 1 };
let drawnAtMs = 0;

/** All of an axis's ticks are in one unit, the largest that divides its step, so none is rounded. */
function timeTicks(plot, ticks, axisIndex, space, step) {
  const [size, unit] = [[DAY, 'd'], [HOUR, 'h'], [MINUTE, 'min'], [1, 's']].find(([s]) => step % s === 0);
  return ticks.map((s) => (s ? `−${-s / size} ${unit}` : 'now'));
}

function axis(options) {
  const line = { stroke: colour('line'), width: 1 };
  const rem = remPixels();
  // uPlot scales a font for a dense screen only if its size is a whole number.
  const font = `${Math.round(0.85 * rem)}px system-ui`;
  return { stroke: colour('dim'), font, gap: 0.45 * rem, grid: line, ticks: { show: false }, ...options };
}

function makePlot(chart, holder, showValues) {
  const rem = remPixels();
  const options = {
    width: holder.clientWidth,
    height: holder.clientHeight,
    padding: [0.6 * rem, 1.2 * rem, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [showValues], setData: [showValues] },
    scales: {
      x: { time: false, range: (plot) => [Math.max(Math.min(plot.data[0][0] ?? 0, -LEAST_STEPS * drawn.step_s), -drawn.span_s), 0] },
      y: { range: (_, min, max) => [0, Math.max(1.1 * max, chart.leastTop)] },
    },
    axes: [
      axis({ size: 1.6 * rem, space: 4.2 * rem, incrs: TIME_STEPS, values: timeTicks }),
      axis({ size: 3.2 * rem, space: 1.3 * rem, incrs: VALUE_STEPS, values: (_, ticks) => ticks.map(COMPACT.format) }),
    ],
    series: [{}, ...Object.keys(chart.lines).map((_, i) => ({
      stroke: colour(COLOURS[i]),
      fill: i ? undefined : `${colour(COLOURS[i])}30`,
      width: rem / 9,
      points: { show: false, size: rem / 3, fill: colour(COLOURS[i]), filter: lonePoints },
    }))],
  };
  return new uPlot(options, chart.data, holder);
}

/** A point with a gap on each side is on no line, and would not be seen. */
function lonePoints(plot, series) {
  const values = plot.data[series];
  return values.flatMap((value, i) => (value !== null && (values[i - 1] ?? values[i + 1] ?? null) === null ? [i] : []));
}

/** The arrow keys, Home and End move the cursor as a pointer would, and so does a finger. */
function steer(holder, chart) {
  const point = (left) => chart.plot.setCursor({ left, top: left < 0 ? left : 0 });
  holder.addEventListener('keydown', (event) => {
    const seconds = chart.data[0];
    const at = chart.plot.cursor.idx ?? seconds.length - 1;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: seconds.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to in seconds) point(Math.max(0, chart.plot.valToPos(seconds[to], 'x')));
  });
  holder.addEventListener('touchmove', (event) => point(event.touches[0].clientX - chart.plot.over.getBoundingClientRect().left), { passive: true });
  holder.addEventListener('blur', () => point(-10));
}

function build(chart) {
  const labels = Object.values(chart.lines);
  const keys = labels.map((_, i) => {
    const key = element('span');
    key.style.color = `var(--${COLOURS[i]})`;
    return key;
  });
  const moment = element('span', 'moment');
  const showValues = (plot) => {
    const at = plot.cursor.idx ?? plot.data[0].length - 1;
    keys.forEach((key, i) => {
      key.textContent = `${labels[i]} ${number(plot.data[i + 1][at], chart.scale ? 2 : 0)}`;
    });
    const seconds = plot.data[0][plot.cursor.idx];
    moment.textContent = seconds === undefined ? '' : MOMENT.format(drawnAtMs + 1000 * seconds);
  };
  const heading = element('h3', '', chart.title);
  const holder = Object.assign(element('div', 'plot'), { tabIndex: 0, role: 'img', ariaLabel: `Chart of ${chart.title}` });
  const panel = element('div', 'panel');
  heading.append(...keys);
  holder.append(moment);
  panel.append(heading, holder);
  byId('charts').append(panel);
  steer(holder, chart);
  // Made anew for each size, because the axes' text grows with the screen.
  const remake = () => {
    chart.plot?.destroy();
    chart.plot = makePlot(chart, holder, showValues);
  };
  new ResizeObserver(remake).observe(holder);
  onThemeChange(remake);
}

/** Breaks the lines where telemetry stopped, which a line drawn across would hide. */
function withGaps(seconds, values, gap) {
  const longestS = Math.max(GAP_S, drawn.step_s) + 0.5;
  return values.flatMap((value, i) => (seconds[i] - seconds[i - 1] > longestS ? [gap(i), value] : [value]));
}

function draw(columns) {
  const seconds = columns.seconds ?? [];
  for (const chart of CHARTS) {
    if (!chart.data) build(chart);
    const lines = Object.keys(chart.lines).map((key) => (columns[key] ?? []).map((value) => value * (chart.scale ?? 1)));
    chart.data = [
      withGaps(seconds, seconds, (i) => seconds[i] - drawn.step_s),
      ...lines.map((values) => withGaps(seconds, values, () => null)),
    ];
    chart.plot?.setData(chart.data);
  }
}

async function refresh() {
  const address = () => `charts.json?${spanChoice.value}/${encodeURIComponent(box)}`;
  const asked = address();
  const answer = await getJson(asked);
  if (!answer || asked !== address()) return;
  [drawn, drawnAtMs] = [answer, Date.now()];
  draw(answer.columns);
}

spanChoice.addEventListener('change', refresh);

export function showCharts(name) {
  // The last box's lines must not stand under this one's name, even for a moment.
  if (name !== box) draw({});
  box = name;
  refresh();
}
