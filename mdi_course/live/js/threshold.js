// Lesson 2: drag a threshold; both sides' entropies, their weights and the gain follow.

import { cuts, entropy, range, sum, tally } from "./arithmetic.js";
import { gainCurve } from "./gain_curve.js";
import {
  box,
  chart,
  heading,
  label,
  legend,
  line,
  mark,
  number,
  panel,
  panelWidths,
  plural,
  reading,
  scale,
  short,
  sliding,
} from "./parts.js";
import { h } from "./view.js";

/** @type {import("./mount.js").Figure} */
export const figure = {
  title: "The gain of a threshold",
  help: "Drag the threshold, or move it with the arrow keys. Where does it gain most?",
  ems: 48,
  create,
};

/** @param {{ name: string, values: number[], labels: number[], classes: import("./parts.js").Kind[] }} data */
function create({ name, values, labels, classes }) {
  const all = cuts(values, labels, classes.length);
  const before = entropy(tally(labels, classes.length));
  const sorted = range(values.length).sort(
    (a, b) => values[a] - values[b] || labels[a] - labels[b],
  );
  // How many rows with the same value lie under each row, in the sorted order.
  const levels = sorted.map(() => 0);
  for (const k of range(sorted.length).slice(1)) {
    if (values[sorted[k]] === values[sorted[k - 1]]) levels[k] = levels[k - 1] + 1;
  }
  const [low, high] = [values[sorted[0]], values[sorted[sorted.length - 1]]];
  const ends = [low - 0.03 * (high - low), high + 0.03 * (high - low)];
  let chosen = Math.floor(all.length / 3);

  /** @param {number} width */
  function picture(width) {
    const x = scale(ends[0], ends[1], 3, width - 0.3);
    const pitch = Math.min(0.55, 7 / (1 + levels.reduce((a, b) => Math.max(a, b))));
    const dots = sorted.map((row, k) =>
      mark(x(values[row]), 8.3 - levels[k] * pitch, Math.min(0.23, width / 130), labels[row], {
        fill: classes[labels[row]].colour,
      }),
    );
    const at = x(all[chosen].threshold);
    const text = short(all[chosen].threshold);
    const places = all.map((cut) => x(cut.threshold));
    const slide = sliding("Threshold", places, chosen, text, (k) => (chosen = k));
    const most = Math.max(before, 0.1);
    return chart(
      width,
      16.8,
      slide,
      box(3, 1.2, at, 8.7, { class: "track" }),
      h("g", {}, dots),
      line(3, 8.7, width - 0.3, 8.7),
      label(0.5, 5, "flowers", "middle", {}, -90),
      line(at, 1.2, at, 9.5, "cut"),
      label(Math.min(at, width - 2.5), 0.5, `‹ ${text} ›`, "middle", { class: "strong" }),
      gainCurve(all, chosen, { x, ends, top: 9.5, bottom: 14.3, most }),
      label((3 + width) / 2, 16.2, name),
    );
  }

  /**
   * @param {"left" | "right"} which
   * @param {number} width
   */
  function side(which, width) {
    const counts = all[chosen][which];
    const x = scale(0, values.length, 0, width);
    const pieces = counts.map((count, k) => {
      const start = sum(counts.slice(0, k));
      return box(x(start), 0, x(start + count), 0.9, { fill: classes[k].colour });
    });
    const title = which === "left" ? "Left, at or below: " : "Right, above: ";
    return h(
      "div",
      { class: "shelf" },
      heading(title, number(`${which} rows`, sum(counts), 0), ` ${plural(sum(counts), "flower")}`),
      chart(
        width,
        1,
        { "aria-label": counts.map((count, k) => `${count} ${classes[k].name}`).join(", ") },
        box(0, 0, width, 0.9, { class: "track" }),
        pieces,
      ),
      h(
        "p",
        {},
        "weight ",
        number(`${which} weight`, sum(counts) / values.length),
        ", entropy ",
        number(`${which} entropy`, entropy(counts)),
      ),
    );
  }

  return (/** @type {number} */ width) => {
    const [wide, narrow] = panelWidths(width, 0.6, 0.4);
    const { left, right, gain } = all[chosen];
    const terms = [left, right].map((counts) =>
      h("p", {}, `− ${sum(counts)}/${values.length} × ${entropy(counts).toFixed(3)}`),
    );
    return h(
      "div",
      { class: "panels" },
      panel(wide, picture(wide)),
      panel(
        narrow,
        h("div", { class: "shelf" }, legend(classes)),
        side("left", narrow),
        side("right", narrow),
        h("p", {}, number("before", before), " bits before the split"),
        terms,
        reading(heading("= a gain Δi of ", number("gain", gain), " bits")),
      ),
    );
  };
}
