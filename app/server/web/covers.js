// Box art. A game that has none of its own gets dice.

import { svg } from "./dom.js";

const [CREAM, INK] = ["#fbf7ee", "#22201d"];
const PIPS = { 3: [0, 4, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

const placed = (index, tilt, ...parts) =>
  svg("g", {
    transform: `translate(${48 + 52 * index} ${index === 1 ? 54 : 64}) rotate(${tilt * (index - 1)})`,
  }, parts);
const slab = (width, height, fill) =>
  svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 8, fill, stroke: CREAM, "stroke-width": 3 });
const letter = (text, fill) =>
  svg("text", { y: 9, fill, "text-anchor": "middle", "font-size": 26, "font-weight": 800 }, text);

const coin = ([text, fill], index) =>
  placed(index, 12, svg("circle", { r: 28, fill, stroke: CREAM, "stroke-width": 4 }), letter(text, CREAM));
const tile = ([text, fill], index) => placed(index, 8, slab(44, 50, fill), letter(text, INK));
const card = ([text, fill], index) => placed(index, 16, slab(52, 76, fill), letter(text, CREAM));
const die = (face, index) => placed(index, 16, slab(40, 40, CREAM), PIPS[face].map((pip) =>
  svg("circle", { cx: 11 * (pip % 3) - 11, cy: 11 * Math.floor(pip / 3) - 11, r: 4, fill: INK })));
const house = (fill, index) => placed(index, 0,
  svg("path", { d: "M0-26 24-2H17V22H-17V-2H-24Z", fill, stroke: CREAM, "stroke-width": 3 }));

const COVERS = {
  cheers: ["#a9622a", () => [["N", "#1f6fb5"], ["5¢", "#c0392b"], ["C", "#1e8449"]].map(coin)],
  game_game: ["#1d5743", () => [["T", "#dcc8f0"], ["10", "#ffd447"], ["E", "#fbc78f"]].map(tile)],
  uno: ["#27364d", () => [["7", "#c0392b"], ["+2", "#1f6fb5"], ["4", "#1e8449"]].map(card)],
  monopoly: ["#8fbfa0", () => ["#1e8449", "#c0392b", "#1e8449"].map(house)],
};

export function coverOf(game) {
  const [fill, pieces] = COVERS[game] ?? ["#a8322a", () => [3, 6, 5].map(die)];
  return svg("svg", { viewBox: "0 0 200 120", class: "cover", "aria-hidden": "true" },
    svg("rect", { width: 200, height: 120, fill }), svg("g", { class: "pieces" }, pieces()));
}
