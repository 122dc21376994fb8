// Words and numbers. Everything reaches the page as textContent, so nothing can become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = '', text = '') {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

export const remPixels = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

const FORMATS = [0, 1, 2].map((digits) => new Intl.NumberFormat('en', { maximumFractionDigits: digits }));

export const number = (value, digits = 0) =>
  typeof value === 'number' ? FORMATS[digits].format(value) : '–';

export function duration(seconds) {
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'min']].find(([s]) => seconds >= 2 * s) ?? [1, 's'];
  return `${Math.floor(seconds / size)} ${unit}`;
}

export const words = (key) => key.replaceAll('_', ' ').replace(/\blan\b/, 'LAN');

/** Fetches JSON again and again, a period after each answer. A failure is given as null. */
export async function poll(address, periodMs, show) {
  let answer = null;
  try {
    answer = await (await fetch(address(), { signal: AbortSignal.timeout(4000) })).json();
  } catch {
    // The page says that it is cut off.
  }
  setTimeout(poll, periodMs, address, periodMs, show);
  show(answer);
}
