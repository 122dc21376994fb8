// Turns the mouse, fingers and keys on the map into its actions. Pixels are counted from the middle.

const TAP_SLIP_PIXELS = 6;
const KEY_STEP_PIXELS = 60;
export const ZOOM_STEP = 1.5;

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export function listenToPointers(canvas, map) {
  const pressed = new Map();
  let mayBeTap = false;

  function pixel(event) {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
  }

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel(event));
    mayBeTap = pressed.size === 1;
  });
  canvas.addEventListener('pointermove', (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixel(event)];
    if (!from) map.hover(to);
    if (!from || (mayBeTap && apart(from, to) < TAP_SLIP_PIXELS)) return;
    mayBeTap = false;
    const other = [...pressed.values()].find((place) => place !== from);
    pressed.set(event.pointerId, to);
    if (other) map.pinch(apart(to, other) / Math.max(1, apart(from, other)), between(from, other), between(to, other));
    else map.move(from.x - to.x, from.y - to.y);
  });
  canvas.addEventListener('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && mayBeTap) map.pinAt(pixel(event));
  });
  canvas.addEventListener('pointercancel', (event) => pressed.delete(event.pointerId));
  canvas.addEventListener('pointerleave', () => map.hover(null));
  canvas.addEventListener('dblclick', () => map.fit());
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    map.zoom(Math.exp(-event.deltaY / 400), pixel(event));
  }, { passive: false });
}

export function listenToKeys(canvas, map) {
  const actions = new Map(Object.entries({
    arrowleft: () => map.move(-KEY_STEP_PIXELS, 0),
    arrowright: () => map.move(KEY_STEP_PIXELS, 0),
    arrowup: () => map.move(0, -KEY_STEP_PIXELS),
    arrowdown: () => map.move(0, KEY_STEP_PIXELS),
    '+': () => map.zoom(ZOOM_STEP),
    '=': () => map.zoom(ZOOM_STEP),
    '-': () => map.zoom(1 / ZOOM_STEP),
    0: () => map.fit(),
    n: () => map.pinNext(1),
    p: () => map.pinNext(-1),
    f: () => map.toggleFollow(),
    escape: () => map.pin(null),
  }));
  canvas.addEventListener('keydown', (event) => {
    const action = actions.get(event.key.toLowerCase());
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
