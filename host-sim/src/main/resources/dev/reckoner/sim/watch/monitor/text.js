// Words and numbers. Everything reaches the page as textContent, so nothing can become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = '', text = '') {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Leaves alone a text that is right already, so that it can be selected and is not read out again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Makes these the parent's children. One that has the focus stays in the page, and the others move round it. */
export function arrange(parent, children) {
  if (children.length === parent.children.length && children.every((child, i) => child === parent.children[i])) return;
  const at = children.indexOf(document.activeElement);
  if (at < 0) {
    parent.replaceChildren(...children);
    return;
  }
  [...parent.children].filter((child) => child !== children[at]).forEach((child) => child.remove());
  children[at].before(...children.slice(0, at));
  children[at].after(...children.slice(at + 1));
}

export const boxLink = (name) => `#${encodeURIComponent(name)}`;

/** In this order, box-9 goes before box-10. */
export const NAME_ORDER = new Intl.Collator('en', { numeric: true });

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

export const onThemeChange = (redraw) => matchMedia('(prefers-color-scheme: light)').addEventListener('change', redraw);

export const remPixels = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

const FORMATS = [0, 1, 2].map((digits) =>
  new Intl.NumberFormat('en', { maximumFractionDigits: digits, signDisplay: 'negative' }));

export const number = (value, digits = 0) =>
  typeof value === 'number' ? FORMATS[digits].format(value) : '–';

export const count = (n, one, many = `${one}s`) => `${number(n)} ${number(n) === '1' ? one : many}`;

export function duration(seconds) {
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'min']].find(([s]) => seconds >= 2 * s) ?? [1, 's'];
  return `${Math.floor(seconds / size)} ${unit}`;
}

export const words = (key) => key.replaceAll('_', ' ').replace(/\b(lan|id|mqtt|pdu)(?=s?\b)/g, (word) => word.toUpperCase());

const WORD = /[^\p{L}\p{N}]?(\p{L}{1,12}|\p{N}{1,12})|./gsu;

const elided = (parts, kept) => parts.map((part, i) => (kept[i] ? part : i && !kept[i - 1] ? '' : '…')).join('');

/**
 * Maps each name to a label of about `mostChars`, no two alike. A label keeps each word at which its name parts from
 * another, and then as much of the end as fits: `range-north-hangar-7-bay-12` may become `…north…bay-12`.
 */
export function shortNames(names, mostChars) {
  const tree = new Map();
  const paths = [...new Set(names)].map((name) => {
    const parts = name.match(WORD) || [];
    const forks = [tree];
    parts.forEach((part, i) => forks.push(forks[i].get(part) || forks[i].set(part, new Map()).get(part)));
    return { name, parts, forks };
  });
  const labels = paths.map(({ name, parts, forks }) => {
    const kept = parts.map((_, i) => forks[i].size > 1 || i === parts.length - 1);
    const label = (some) => elided(parts, some).replace(/…[-_. ]/g, '…');
    for (let i = parts.length - 2; i >= 0 && label(kept.with(i, true)).length <= mostChars; i--) kept[i] = true;
    return name.length <= mostChars ? name : label(kept);
  });
  const isUnique = (label) => labels.indexOf(label) === labels.lastIndexOf(label);
  return new Map(paths.map(({ name }, i) => [name, isUnique(labels[i]) ? labels[i] : name]));
}

/** A failure is given as null, and the page says that it is cut off. */
export async function getJson(address) {
  try {
    return await (await fetch(address, { signal: AbortSignal.timeout(4000) })).json();
  } catch {
    return null;
  }
}

/** Fetches JSON again and again, a period after each answer. */
export async function poll(address, periodMs, show) {
  const answer = await getJson(address());
  setTimeout(poll, periodMs, address, periodMs, show);
  show(answer);
}
