/* global element, button, addTable, addPlot */
// Builds the page from its JSON blocks, and lays it out again for each width, theme and printing.
"use strict";

// Shows one of several parts, which the reader picks from a list. Only that one is built.
function addChoice(parent, {label, options}) {
  const holder = element(parent, "div", "", "choice");
  const controls = element(holder, "div", "", "controls");
  const list = Object.assign(element(controls, "select"), {ariaLabel: label});
  options.forEach(({name}, i) => element(list, "option", `${label} ${i + 1} of ${options.length}: ${name}`));
  const part = element(holder, "div");
  let layOutPart;
  const build = () => {
    // Without this the page is shorter for a moment, and scrolls.
    part.style.minHeight = part.offsetHeight + "px";
    part.replaceChildren();
    layOutPart = addBlocks(part, options[list.selectedIndex].blocks);
  };
  const layOut = () => {
    layOutPart();
    requestAnimationFrame(() => part.style.minHeight = "");
  };
  const step = by => () => {
    list.selectedIndex = (list.selectedIndex + by + options.length) % options.length;
    build();
    layOut();
  };
  list.addEventListener("change", step(0));
  button(controls, "‹", "Previous", step(-1));
  button(controls, "›", "Next", step(1));
  build();
  return layOut;
}

// Returns the function that lays the blocks out. Widths are known only once all are in the page.
function addBlocks(parent, blocks) {
  const layOuts = [];
  for (const {kind, content} of blocks) {
    const add = {table: addTable, plot: addPlot, choice: addChoice}[kind];
    if (add) {
      layOuts.push(add(parent, content));
    } else {
      const [tag, className] = kind.split(".");
      element(parent, tag, content, className);
    }
  }
  return () => layOuts.forEach(layOut => layOut());
}

function showReport() {
  const main = document.querySelector("main");
  const layOutBlocks = addBlocks(main, JSON.parse(document.getElementById("blocks").textContent));
  document.title = document.querySelector("h1").textContent;
  const plots = main.querySelector(".plots");
  plots?.before(element(main, "p", "To zoom a plot, drag over it, pinch it or use its buttons. Point at it or tap it to read values, and click a name to hide its line.", "hint"));

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const page = document.documentElement.classList;
  let laidOutFor;
  const layOut = () => {
    const conditions = page.contains("paper") ? "paper" : `${main.clientWidth} ${dark.matches}`;
    if (conditions !== laidOutFor) layOutBlocks();
    laidOutFor = conditions;
  };
  const onPaper = printing => () => {
    page.toggle("paper", printing);
    layOut();
  };
  addEventListener("beforeprint", onPaper(true));
  addEventListener("afterprint", onPaper(false));
  dark.addEventListener("change", layOut);
  addEventListener("resize", layOut);
  layOut();
}

showReport();
