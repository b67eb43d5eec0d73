// The gain of every cut, with a handle on the chosen one.

import { BLUE, label, line, marks, scale, ticks, xTicks, yTicks } from "./parts.js";
import { h } from "./view.js";

/**
 * @param {import("./arithmetic.js").Cut[]} cuts
 * @param {number} chosen
 * @param {{ x: import("./parts.js").Scale, ends: number[], top: number, bottom: number, most: number }} frame
 *   `ends` are the values at the two ends of the axis, and `most` is the gain at its top.
 */
export function gainCurve(cuts, chosen, { x, ends, top, bottom, most }) {
  const y = scale(0, most, bottom, top);
  const [left, right] = ends.map(x);
  const places = cuts.map((cut) => [x(cut.threshold), y(cut.gain)]);
  const handle = places[chosen];
  return [
    line(left, bottom, right, bottom),
    line(left, top, left, bottom),
    xTicks(x, ticks(ends[0], ends[1], (right - left) / 3), bottom),
    yTicks(y, ticks(0, most, (bottom - top) / 1.2), left),
    label(0.5, (top + bottom) / 2, "gain", "middle", {}, -90),
    h("polyline", { points: places.join(" "), fill: "none", stroke: BLUE, "stroke-width": 0.12 }),
    marks(places, 0.13, 0, { fill: BLUE }),
    handle && [
      line(handle[0], top, handle[0], bottom, "cut"),
      h("circle", { cx: handle[0], cy: handle[1], r: 0.45, class: "handle" }),
    ],
  ];
}
