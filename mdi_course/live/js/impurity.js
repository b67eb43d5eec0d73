// Lesson 1: add and remove balls; entropy and Gini follow.

import { entropy, gini, range, sum } from "./arithmetic.js";
import {
  box,
  button,
  chart,
  heading,
  label,
  line,
  mark,
  number,
  panel,
  panelWidths,
  reading,
  scale,
} from "./parts.js";
import { h } from "./view.js";

const MOST = 10;

/** @type {import("./mount.js").Figure} */
export const figure = {
  title: "Entropy and Gini of a bag of balls",
  help: "Add and remove balls with + and −. Can you make the bag pure? As mixed as it can be?",
  ems: 46,
  create,
};

/** @param {{ classes: import("./parts.js").Kind[], counts: number[] }} data */
function create({ classes, counts }) {
  /**
   * @param {number} k
   * @param {number} width
   */
  function shelf(k, width) {
    const { name, colour } = classes[k];
    const step = (width - 6.2) / MOST;
    const balls = range(MOST).map((place) => {
      const look = place < counts[k] ? { fill: colour } : { class: "vacant" };
      return mark((place + 0.5) * step, 1.1, Math.min(0.44 * step, 0.9), 0, look);
    });
    const canRemove = counts[k] > 0 && sum(counts) > 1;
    return h(
      "div",
      { class: "shelf" },
      h(
        "p",
        {},
        h("b", {}, name),
        ": ",
        number(`count ${k}`, counts[k], 0),
        ` of ${sum(counts)}, a share of `,
        number(`share ${k}`, counts[k] / sum(counts), 2),
      ),
      h(
        "div",
        { class: "controls" },
        button("−", () => (counts[k] -= 1), canRemove, { "aria-label": `Remove one ${name}` }),
        button("+", () => (counts[k] += 1), counts[k] < MOST, { "aria-label": `Add one ${name}` }),
        chart(MOST * step, 2.2, { "aria-hidden": true }, balls),
      ),
    );
  }

  /**
   * A bar with a piece for each colour's term of the sum.
   * @param {number} width
   * @param {(share: number) => number} term
   */
  function meter(width, term) {
    /** @param {number} kinds */
    const evenMix = (kinds) => kinds * term(1 / kinds);
    const x = scale(0, evenMix(classes.length), 0.1, width - 0.1);
    const terms = counts.map((count) => count && term(count / sum(counts)));
    const pieces = terms.map((size, k) => {
      const start = sum(terms.slice(0, k));
      return box(x(start), 0.1, x(start + size), 1.5, { fill: classes[k].colour });
    });
    const marks = ["pure", "½, ½", "⅓, ⅓, ⅓"].map((text, k) => [
      line(x(evenMix(k + 1)), 0.1, x(evenMix(k + 1)), 1.9),
      label(x(evenMix(k + 1)), 2.4, text, k ? "end" : "start"),
    ]);
    const track = box(x(0), 0.1, width - 0.1, 1.5, { class: "track" });
    return chart(width, 3.1, { "aria-hidden": true }, track, pieces, marks);
  }

  return (/** @type {number} */ width) => {
    const [bag, meters] = panelWidths(width, 0.48, 0.52);
    const total = sum(counts);
    const present = counts.filter(Boolean);
    /** @param {(count: number) => string} term */
    const written = (term) => h("p", { class: "working" }, present.map(term).join(" + "));
    return h(
      "div",
      { class: "panels" },
      panel(
        bag,
        classes.map((_, k) => shelf(k, bag)),
      ),
      panel(
        meters,
        reading(heading("Entropy: ", number("entropy", entropy(counts)), " bits")),
        written((count) => `${count}/${total}\u00a0×\u00a0log₂(${total}/${count})`),
        meter(meters, (share) => -share * Math.log2(share)),
        reading(heading("Gini: ", number("gini", gini(counts)))),
        written((count) => `${count}/${total}\u00a0×\u00a0${total - count}/${total}`),
        meter(meters, (share) => share * (1 - share)),
      ),
    );
  };
}
