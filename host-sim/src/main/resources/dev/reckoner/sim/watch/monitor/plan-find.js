// Finds entities by marking or ID.
import { arrange, byId, count, element, NAME_ORDER, setText } from './text.js';
import { entityName } from './plan-words.js';

const MOST_LISTED = 6;

/** Whether the parts come in this order, with anything between them. */
function holds(text, parts) {
  let from = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

/** The marks whose marking or ID holds the query, in any case and with * for anything. Exact ones come first. */
function matches(marks, query) {
  const parts = query.split('*');
  const isExact = (mark) => mark.id === query || mark.marking.toLowerCase() === query;
  const found = marks.filter((mark) => holds(mark.marking.toLowerCase(), parts) || holds(mark.id, parts));
  // Thousands would take too long to sort five times a second, and nobody looks for one of those by its order.
  if (found.length <= 1000) found.sort((a, b) => NAME_ORDER.compare(a.marking, b.marking));
  return [...found.filter(isExact), ...found.filter((mark) => !isExact(mark))];
}

export class Finder {
  /** `onChoice` is given the key of an entity, and `onChange` is called when other entities match. */
  constructor(onChoice, onChange) {
    Object.assign(this, { onChoice, onChange, marks: [], found: new Set(), field: byId('find') });
    this.field.addEventListener('input', () => this.search(this.marks));
    this.field.addEventListener('keydown', ({ key }) => {
      const first = byId('found').firstElementChild;
      if (key === 'Enter') first?.click();
      if (key === 'ArrowDown') first?.focus();
    });
  }

  search(marks) {
    const query = this.field.value.trim().toLowerCase();
    const found = query ? matches(marks, query) : [];
    Object.assign(this, { marks, found: new Set(found) });
    arrange(byId('found'), found.slice(0, MOST_LISTED).map((mark) => this.button(mark)));
    setText(byId('found-count'), found.length ? count(found.length, 'match', 'matches') : 'No marking or ID matches.');
    byId('results').hidden = !query;
    this.onChange();
  }

  /** Buttons are kept from one picture to the next, so that a click or the focus is never lost. */
  button(mark) {
    const button = [...byId('found').children].find(({ value }) => value === mark.key) ?? element('button');
    setText(button, entityName(mark));
    return Object.assign(button, { value: mark.key, onclick: () => this.choose(mark.key) });
  }

  choose(key) {
    this.onChoice(key);
    this.field.value = '';
    this.search(this.marks);
  }
}
