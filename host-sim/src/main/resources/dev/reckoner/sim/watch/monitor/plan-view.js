// Which part of the earth the map shows. North is up, and places are { longitude, latitude } in degrees.

const METRES_PER_DEGREE = 111_200;
const RADIANS = Math.PI / 180;

export const wrapped = (degrees) => degrees - 360 * Math.round(degrees / 360);
const eastScale = (latitude) => METRES_PER_DEGREE * Math.max(0.01, Math.cos(latitude * RADIANS));
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const sorted = (values) => Float64Array.from(values).sort();

/** The middle and the span of some values, leaving out the strays at either end. */
function extent(values) {
  const order = sorted(values);
  const strays = Math.floor(order.length / 200);
  const [low, high] = [order[strays], order[order.length - 1 - strays]];
  return [(low + high) / 2, high - low];
}

/** The place at a distance from another, along a great circle that starts on a bearing in radians. */
export function travel({ longitude, latitude }, bearing, metres) {
  const [from, arc] = [latitude * RADIANS, (metres / METRES_PER_DEGREE) * RADIANS];
  const to = Math.asin(Math.sin(from) * Math.cos(arc) + Math.cos(from) * Math.sin(arc) * Math.cos(bearing));
  const east = Math.atan2(Math.sin(bearing) * Math.sin(arc) * Math.cos(from), Math.cos(arc) - Math.sin(from) * Math.sin(to));
  return { longitude: longitude + east / RADIANS, latitude: to / RADIANS };
}

/** Pixels are those of CSS, counted right and down from the middle. */
export class View {
  constructor() {
    Object.assign(this, { longitude: 0, latitude: 0, metresPerPixel: 1, width: 1, height: 1, isPlaced: false });
  }

  get pixelsPerDegree() {
    return [eastScale(this.latitude) / this.metresPerPixel, METRES_PER_DEGREE / this.metresPerPixel];
  }

  /** A function from a place to its pixel, for the view as it is now. */
  projection() {
    const [east, north] = this.pixelsPerDegree;
    return (place) => ({ x: wrapped(place.longitude - this.longitude) * east, y: (this.latitude - place.latitude) * north });
  }

  contains({ x, y }) {
    return Math.abs(x) < this.width / 2 && Math.abs(y) < this.height / 2;
  }

  centreOn({ longitude, latitude }) {
    Object.assign(this, { longitude: wrapped(longitude), latitude: clamp(latitude, -90, 90) });
  }

  move(right, down) {
    const [east, north] = this.pixelsPerDegree;
    this.centreOn({ longitude: this.longitude + right / east, latitude: this.latitude - down / north });
  }

  /** Magnifies about a pixel, which stays where it is. */
  zoom(factor, { x, y }) {
    this.move(x, y);
    this.metresPerPixel = clamp(this.metresPerPixel / factor, 0.05, 1e5);
    this.move(-x, -y);
  }

  fit(places) {
    const pivot = sorted(places.map((place) => place.longitude))[places.length >> 1];
    const [east, width] = extent(places.map((place) => wrapped(place.longitude - pivot)));
    const [latitude, height] = extent(places.map((place) => place.latitude));
    const needed = 1.15 * Math.max((width * eastScale(latitude)) / this.width, (height * METRES_PER_DEGREE) / this.height, 1);
    const middle = { longitude: pivot + east, latitude };
    const drift = this.projection()(middle);
    // A view that followed every small change would never keep still.
    if (!this.isPlaced || Math.hypot(drift.x, drift.y) > this.height / 20 || Math.abs(Math.log(needed / this.metresPerPixel)) > 0.12) {
      this.centreOn(middle);
      Object.assign(this, { metresPerPixel: needed, isPlaced: true });
    }
  }
}
