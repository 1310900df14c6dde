// Colour scales whose order shows in lightness, so that they read under any colour vision.

/** Mates by each side, from the quickest. */
export const MATES = {
  w: ["#d3f2dd", "#7fd0c3", "#35a0c4", "#2566b0", "#1f3488", "#150f4a"],
  b: ["#ffe6a0", "#fdb653", "#ee7c21", "#b8480b", "#6b2406"],
};
export const BELOW = ["#b9d9f2", "#1c5d99"];
export const ABOVE = ["#fde3bd", "#f0a04b", "#c25a0a", "#5e2503"];

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** A colour, and an ink that can be read on it.
 * @param {string[]} stops @param {number} fraction from 0 to 1 */
export function shade(stops, fraction) {
  const along = fraction * (stops.length - 1);
  const index = Math.min(Math.floor(along), stops.length - 2);
  const next = channels(stops[index + 1]);
  const [red, green, blue] = channels(stops[index]).map((value, i) =>
    Math.round(value + (next[i] - value) * (along - index)));
  const light = 0.3 * red + 0.6 * green + 0.1 * blue > 120;
  return { fill: `rgb(${red} ${green} ${blue})`, ink: light ? "#10151c" : "#fff" };
}
