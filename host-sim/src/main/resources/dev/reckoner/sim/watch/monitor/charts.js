// The charts of one box. Each heading is also the legend, with the values now or under the pointer.
import { byId, colour, duration, element, number, remPixels } from './text.js';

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
const LEAST_SPAN_S = 60;
const MOST_SPAN_S = 600;
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

function axis(options) {
  const line = { stroke: colour('line'), width: 1 };
  const rem = remPixels();
  const font = `${0.85 * rem}px system-ui`;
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
      x: { time: false, range: (_, min) => [Math.max(Math.min(min ?? 0, -LEAST_SPAN_S), -MOST_SPAN_S), 0] },
      y: { range: (_, min, max) => [0, Math.max(1.1 * max, chart.leastTop)] },
    },
    axes: [
      axis({
        size: 1.4 * rem,
        space: 5 * rem,
        incrs: [15, 30, 60, 120, 300],
        values: (_, ticks) => ticks.map((s) => (s ? `−${duration(-s)}` : 'now')),
      }),
      axis({ size: 3 * rem, space: 1.6 * rem, values: (_, ticks) => ticks.map(COMPACT.format) }),
    ],
    series: [{}, ...Object.keys(chart.lines).map((_, i) => ({
      stroke: colour(COLOURS[i]),
      fill: i ? undefined : `${colour(COLOURS[i])}30`,
      width: rem / 9,
      points: { show: false },
    }))],
  };
  return new uPlot(options, chart.data, holder);
}

function build(chart) {
  const labels = Object.values(chart.lines);
  const keys = labels.map((_, i) => {
    const key = element('span');
    key.style.color = colour(COLOURS[i]);
    return key;
  });
  const showValues = (plot) => keys.forEach((key, i) => {
    const value = plot.data[i + 1][plot.cursor.idx ?? plot.data[0].length - 1];
    key.textContent = `${labels[i]} ${number(value, chart.scale ? 2 : 0)}`;
  });
  const heading = element('h3', '', chart.title);
  const holder = element('div', 'plot');
  const panel = element('div', 'panel');
  heading.append(...keys);
  panel.append(heading, holder);
  byId('charts').append(panel);
  // Made anew for each size, because the axes' text grows with the screen.
  new ResizeObserver(() => {
    chart.plot?.destroy();
    chart.plot = makePlot(chart, holder, showValues);
  }).observe(holder);
}

/** Breaks the lines where telemetry stopped, which a line drawn across would hide. */
function withGaps(seconds, values, gap) {
  return values.flatMap((value, i) => (seconds[i] - seconds[i - 1] > GAP_S ? [gap(i), value] : [value]));
}

export function showCharts(columns) {
  const seconds = columns.seconds ?? [];
  for (const chart of CHARTS) {
    if (!chart.data) build(chart);
    const lines = Object.keys(chart.lines).map((key) => (columns[key] ?? []).map((value) => value * (chart.scale ?? 1)));
    chart.data = [
      withGaps(seconds, seconds, (i) => seconds[i] - 1),
      ...lines.map((values) => withGaps(seconds, values, () => null)),
    ];
    chart.plot?.setData(chart.data);
  }
}
