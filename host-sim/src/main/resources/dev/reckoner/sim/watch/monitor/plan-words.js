// What the map says of places, entities and ranges.
import { number } from './text.js';
import { wrapped } from './plan-view.js';

const FORCES = ['other', 'friendly', 'opposing', 'neutral'];

/** Above 3, DIS forces repeat as friendly, opposing and neutral. */
export const side = (mark) => FORCES[mark.force && 1 + ((mark.force - 1) % 3)];

function angle(degrees, digits, [positive, negative]) {
  const size = Math.abs(degrees).toFixed(digits);
  return `${size}°${Number(size) ? ` ${degrees > 0 ? positive : negative}` : ''}`;
}

export const latitudeText = (degrees, digits) => angle(degrees, digits, 'NS');
export const longitudeText = (degrees, digits) => angle(wrapped(degrees), digits, 'EW');
export const placeText = (place) => `${latitudeText(place.latitude, 5)}, ${longitudeText(place.longitude, 5)}`;
export const distanceText = (metres) => (metres < 1000 ? `${number(metres)} m` : `${number(metres / 1000, 1)} km`);

const line = (...parts) => parts.filter(Boolean).join(' · ');
const DAMAGE = { SLIGHT: 'slight damage', MODERATE: 'moderate damage', DESTROYED: 'destroyed' };

export const entityName = (mark) => line(mark.marking, `${mark.id} in exercise ${mark.exercise}`);

export const readout = (mark, state) => [
  line(entityName(mark), state),
  line(placeText(mark), `${number(mark.height)} m high`, DAMAGE[mark.damage]),
  line(side(mark), `type ${mark.type}`, mark.speed ? `${number(mark.speed)} m/s · course ${mark.course}°` : 'stationary'),
].join('\n');

export const keyOf = (exercise, id) => `${exercise}/${id}`;

/** The circles of some hosts' ranges, from their figures `ranges` and `ownship`, and why any cannot be drawn. */
export function rangeCircles(hosts, marksByKey) {
  const circles = [];
  const notes = hosts.map(({ host, ranges, ownship }) => {
    const reaches = [...ranges.matchAll(/([a-z]+ )?(\d+) m/g)]
      .map(([, domain = '', metres]) => ({ metres: Number(metres), words: domain + distanceText(Number(metres)) }));
    const centres = [...ownship.matchAll(/([\d:]+) in exercise (\d+)/g)]
      .map(([, id, exercise]) => marksByKey.get(keyOf(exercise, id))).filter(Boolean);
    centres.forEach((centre) => reaches.forEach(({ metres, words }) => circles.push({ centre, metres, label: `${host} ${words}` })));
    const why = ownship.includes('ownship_position') ? 'the box does not publish a fixed place' : 'its ownship is not on the map';
    return `${host}: ${reaches.map(({ words }) => words).join(', ')}${centres.length ? '' : ` (not drawn: ${why})`}`;
  });
  return { circles, note: notes.length ? `Range of ${notes.join('; ')}` : '' };
}
