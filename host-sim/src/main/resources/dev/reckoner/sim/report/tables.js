/* global element */
/* exported addTable */
// A table that is wider than the screen or the paper is cut into several, one below the other.
"use strict";

// Text longer than this many characters may wrap, and so may a longer word in a heading.
const UNBROKEN = 12;
// The columns that name a row are repeated in each part, if they take no more than this share of it.
const MOST_FOR_KEYS = 0.6;

const longest = texts => texts.reduce((a, b) => b.length > a.length ? b : a, "");

function drawTable(parent, columns) {
  const table = element(parent, "table");
  const head = element(element(table, "thead"), "tr");
  for (const column of columns) {
    const widest = longest([...column.heading.split(/\s/), longest(column.cells)]);
    const cell = element(head, "th", column.heading, column.numeric && "numeric");
    cell.scope = "col";
    cell.style.minWidth = Math.min(widest.length, UNBROKEN) + "ch";
    if (column.heading.split(/\s/).every(word => word.length <= UNBROKEN)) cell.style.overflowWrap = "normal";
  }
  const body = element(table, "tbody");
  columns[0].cells.forEach((_, i) => {
    const row = element(body, "tr");
    for (const column of columns) {
      const cell = element(row, "td", column.cells[i], column.numeric && "numeric");
      if (!column.numeric && column.cells[i].length <= UNBROKEN) cell.style.whiteSpace = "nowrap";
    }
  });
  return table;
}

// The columns with the least width of each, measured on one cell of each length.
function measured(parent, columns) {
  const samples = columns.map(column => [...new Map(column.cells.map(text => [text.length, text])).values()]);
  const rows = Math.max(...samples.map(cells => cells.length));
  const probe = drawTable(parent, columns.map((column, i) =>
    ({...column, cells: Array.from({length: rows}, (_, row) => samples[i][row] ?? "")})));
  probe.style.width = "min-content";
  const widths = [...probe.rows[0].cells].map(cell => cell.offsetWidth + 1);
  probe.remove();
  return columns.map((column, i) => ({...column, width: widths[i]}));
}

// Neighbours whose headings start alike, such as a mean and its peak, are best kept together.
function byFirstLine(columns) {
  const firstLine = column => column.heading.split("\n")[0];
  const groups = [];
  for (const column of columns) {
    if (groups.length === 0 || firstLine(groups.at(-1)[0]) !== firstLine(column)) groups.push([]);
    groups.at(-1).push(column);
  }
  return groups;
}

function partsThatFit(parent, table) {
  const room = parent.clientWidth;
  const widthOf = columns => columns.reduce((sum, column) => sum + column.width, 0);
  const numbers = {heading: "Row", numeric: true, cells: table.columns[0].cells.map((_, i) => String(i + 1))};
  const [rowNumber, ...columns] = measured(parent, [numbers, ...table.columns]);
  if (widthOf(columns) <= room) return [columns];
  const keys = columns.slice(0, table.key_columns);
  const named = keys.length > 0 && widthOf(keys) <= MOST_FOR_KEYS * room;
  const lead = named ? keys : [rowNumber];
  const parts = [];
  const groups = byFirstLine(columns.slice(named ? keys.length : 0))
    .flatMap(group => widthOf([...lead, ...group]) <= room ? [group] : group.map(column => [column]));
  for (const group of groups) {
    if (parts.length === 0 || widthOf([...parts.at(-1), ...group]) > room) parts.push([...lead]);
    parts.at(-1).push(...group);
  }
  return parts;
}

// Returns the function that lays the table out for the width that it then has.
function addTable(parent, table) {
  const holder = element(parent, "div", "", "table");
  return () => {
    const parts = partsThatFit(holder, table);
    holder.replaceChildren();
    parts.forEach(columns => drawTable(holder, columns));
  };
}
