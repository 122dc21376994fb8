/* global button */
/* exported Zoom */
// Zooms and pans a chart by mouse, fingers, keys and buttons. A map moves both ways, and a graph along x.
"use strict";

class Zoom {
  #whole;
  #view;
  #chart;

  // `whole` has the range of x and, for a map, of y.
  constructor(whole, controls, area) {
    this.#whole = this.#view = whole;
    const scale = factor => () => this.#move(factor, [0.5, 0.5], [0.5, 0.5]);
    const pan = (x, y) => () => this.#move(1, [0.5 + x, 0.5 + y], [0.5, 0.5]);
    const reset = () => this.#show(whole);
    button(controls, "+", "Zoom in", scale(0.5));
    button(controls, "−", "Zoom out", scale(2));
    button(controls, "All", "Show all", reset);
    const keys = {
      "+": scale(0.5), "=": scale(0.5), "-": scale(2), "0": reset,
      ArrowLeft: pan(-0.2, 0), ArrowRight: pan(0.2, 0),
      ...whole.y && {ArrowUp: pan(0, 0.2), ArrowDown: pan(0, -0.2)},
    };
    area.addEventListener("keydown", event => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    });
    area.addEventListener("dblclick", reset);
  }

  // Takes over a newly drawn chart, which then shows what the one before it showed.
  attach(chart) {
    this.#chart = chart;
    let before;
    const follow = event => {
      const now = this.#fingers(event.touches);
      if (now && before) this.#move(before.spread / now.spread, before.middle, now.middle);
      if (now && event.cancelable) event.preventDefault();
      before = now;
    };
    ["touchstart", "touchmove", "touchend"].forEach(type => chart.over.addEventListener(type, follow, {passive: false}));
    this.#show(this.#view);
  }

  showSelection() {
    const chart = this.#chart;
    const {left, top, width, height} = chart.select;
    if (width === 0 || height === 0) return;
    chart.setSelect({width: 0, height: 0}, false);
    this.#show({
      x: [chart.posToVal(left, "x"), chart.posToVal(left + width, "x")],
      y: this.#whole.y && [chart.posToVal(top + height, "y"), chart.posToVal(top, "y")],
    });
  }

  // Where two fingers are, as shares of the chart's width and height.
  #fingers(touches) {
    if (touches.length !== 2) return null;
    const [a, b] = touches;
    const box = this.#chart.over.getBoundingClientRect();
    return {
      spread: Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)),
      middle: [((a.clientX + b.clientX) / 2 - box.left) / box.width, (box.bottom - (a.clientY + b.clientY) / 2) / box.height],
    };
  }

  // Widens the view by `factor`, and brings what was at the place `from` to the place `to`.
  #move(factor, from, to) {
    const moved = ({min, max}, i) => {
      const start = min + (max - min) * (from[i] - factor * to[i]);
      return [start, start + factor * (max - min)];
    };
    const {x, y} = this.#chart.scales;
    this.#show({x: moved(x, 0), y: this.#whole.y && moved(y, 1)});
  }

  #show(view) {
    const chart = this.#chart;
    const span = ([min, max]) => max - min;
    const around = ([min, max], length) => ({min: (min + max - length) / 2, max: (min + max + length) / 2});
    this.#view = view;
    if (view.y) {
      // A metre is as long on one axis as on the other.
      const {width, height} = chart.bbox;
      const perPixel = Math.max(span(view.x) / width, span(view.y) / height, 1e-6);
      chart.setScale("x", around(view.x, perPixel * width));
      chart.setScale("y", around(view.y, perPixel * height));
    } else {
      const [least, most] = this.#whole.x;
      const length = Math.min(Math.max(span(view.x), (most - least) * 1e-7), most - least);
      const min = Math.min(Math.max(view.x[0], least), most - length);
      chart.setScale("x", {min, max: min + length});
    }
  }
}
