// Lesson 5: draw a bootstrap sample, and count the draws against the distinct rows.

import { range, sum, tally } from "./arithmetic.js";
import {
  BLUE,
  box,
  button,
  chart,
  controls,
  GREY,
  heading,
  label,
  line,
  mark,
  number,
  panel,
  panelWidths,
  plural,
  RED,
  reading,
  scale,
  slider,
  ticks,
  xTicks,
  yTicks,
} from "./parts.js";
import { h } from "./view.js";

const SIZES = [5, 10, 20, 50];

/** @type {import("./mount.js").Figure} */
export const figure = {
  title: "A bootstrap sample",
  help: "Draw rows one at a time, or a whole sample at once. Each row is put back after its draw.",
  ems: 50,
  create,
};

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function cross(x, y, r) {
  const d = `M${x - r} ${y - r}L${x + r} ${y + r}M${x - r} ${y + r}L${x + r} ${y - r}`;
  return h("path", { d, stroke: RED, "stroke-width": 0.35 * r });
}

/** @param {{ draws: number[] }} data */
function create({ draws }) {
  let size = draws.length;
  // The number of distinct rows in each finished sample.
  let finished = [new Set(draws).size];

  function drawOne() {
    if (draws.length === size) draws = [];
    draws.push(Math.floor(Math.random() * size));
    if (draws.length === size) finished.push(new Set(draws).size);
  }

  /** @param {number} count */
  function drawSamples(count) {
    const goal = finished.length + count;
    while (finished.length < goal) drawOne();
  }

  /** @param {number} k */
  function resize(k) {
    [size, draws, finished] = [SIZES[k], [], []];
  }

  /** @param {number} width */
  function stacks(width) {
    const counts = tally(draws, size);
    const x = scale(-0.5, size - 0.5, 0, width);
    const pitch = Math.min(1.7, width / size, 7 / Math.max(...counts));
    const piles = counts.map((count, row) =>
      h(
        "g",
        { "data-name": `times ${row}`, "data-value": count },
        range(count).map((k) => {
          const isNewest = draws.length < size && row === draws.at(-1) && k === count - 1;
          return mark(x(row), 7.2 - (k + 0.5) * pitch, 0.43 * pitch, 0, {
            fill: k ? GREY : BLUE,
            class: isNewest ? "newest" : "",
          });
        }),
        count === 0 && draws.length === size && cross(x(row), 7.2 - pitch / 2, 0.3 * pitch),
      ),
    );
    return chart(
      width,
      10,
      { "aria-label": `Times each row was drawn: ${counts.join(", ")}` },
      piles,
      line(0, 7.3, width, 7.3),
      xTicks(x, ticks(0, size - 1, Math.min(size - 1, width / 1.8)), 7.3),
      label(width / 2, 9.3, "row (grey: drawn again, ×: never)"),
    );
  }

  /** @param {number} width */
  function histogram(width) {
    const counts = tally(finished, size + 1);
    const x = scale(-0.5, size + 0.5, 3.4, width - 0.5);
    const most = Math.max(5, ...counts);
    const y = scale(0, most, 7.3, 0.6);
    return chart(
      width,
      10,
      { "aria-label": "How many samples had each number of distinct rows" },
      h(
        "g",
        { fill: BLUE },
        counts.map((count, k) => box(x(k - 0.42), y(0), x(k + 0.42), y(count), {})),
      ),
      line(3.4, 7.3, width, 7.3),
      xTicks(x, ticks(0, size, Math.min(size, width / 3)), 7.3),
      yTicks(y, ticks(0, most, 4), 3.4),
      label(0.5, 4, "samples", "middle", {}, -90),
      label((3.4 + width) / 2, 9.3, "distinct rows in a sample"),
    );
  }

  return (/** @type {number} */ width) => {
    const [a, b] = panelWidths(width, 0.56, 0.44);
    const distinct = new Set(draws).size;
    const isPartial = draws.length > 0 && draws.length < size;
    return [
      controls(
        button("Draw a row", drawOne, true, { class: "main" }),
        button(isPartial ? "Draw the rest" : "New sample", () => drawSamples(1), true, {
          style: "min-width: 8.2em",
        }),
        button("100 samples", () => drawSamples(100)),
        slider("Rows, N", SIZES.indexOf(size), SIZES.length - 1, size, resize),
      ),
      h(
        "div",
        { class: "panels" },
        panel(
          a,
          reading(
            heading(
              number("draws", draws.length, 0),
              ` ${plural(draws.length, "draw")} of ${size}: `,
              number("distinct", distinct, 0),
              ` distinct ${plural(distinct, "row")}`,
            ),
          ),
          stacks(a),
          h("p", { class: "working" }, `At the root, weighted_n_node_samples = ${draws.length}`),
          h("p", { class: "working" }, `and n_node_samples = ${distinct}.`),
        ),
        panel(
          b,
          heading(
            number("samples", finished.length, 0),
            ` finished ${plural(finished.length, "sample")}`,
          ),
          histogram(b),
          h(
            "p",
            { class: "working" },
            finished.length > 0 && [
              "Average share of rows drawn: ",
              number("average", sum(finished) / finished.length / size),
            ],
          ),
          h(
            "p",
            { class: "working" },
            "In the long run: 1 − (1 − 1/N)",
            h("sup", {}, "N"),
            " = ",
            number("expected", 1 - (1 - 1 / size) ** size),
          ),
        ),
      ),
    ];
  };
}
