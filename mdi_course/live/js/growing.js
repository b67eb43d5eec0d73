// A tree that is grown by hand: from a list of splits to scikit-learn's arrays.

import { bestOf, cuts, entropy, range, tally } from "./arithmetic.js";

/**
 * @typedef {object} Flowers
 * @property {string[]} features
 * @property {number[][]} columns
 * @property {number[]} labels
 * @property {import("./parts.js").Kind[]} classes
 * @property {{ rows: number, feature: number, threshold: number }[]} choices
 *   The splits of the lessons' tree, which settle ties.
 */

/**
 * A node's number changes when a leaf to its left is split. Its path, such as "RL", does not.
 * @typedef {{ path: string, feature: number, threshold: number }} Split
 * @typedef {{ path: string, rows: number[], counts: number[], bounds: number[][] }} Node
 * @typedef {import("./arithmetic.js").Arrays & { nodes: Node[] }} Tree
 */

/**
 * Number the nodes as scikit-learn does: a node, all on its left, then all on its right.
 * @param {Flowers} flowers
 * @param {Split[]} splits
 * @returns {Tree}
 */
export function grow({ columns, labels, classes }, splits) {
  /** @type {Tree} */
  const tree = {
    nodes: [],
    left: [],
    right: [],
    feature: [],
    threshold: [],
    weight: [],
    impurity: [],
  };
  /**
   * @param {string} path
   * @param {number[]} rows
   * @param {number[][]} bounds Each feature's lowest and highest value in this node's region.
   */
  function add(path, rows, bounds) {
    const counts = tally(
      rows.map((row) => labels[row]),
      classes.length,
    );
    const node = tree.nodes.push({ path, rows, counts, bounds }) - 1;
    const { feature = -2, threshold = -2 } = splits.find((split) => split.path === path) ?? {};
    tree.feature[node] = feature;
    tree.threshold[node] = threshold;
    tree.weight[node] = rows.length;
    tree.impurity[node] = entropy(counts);
    tree.left[node] = -1;
    tree.right[node] = -1;
    if (feature >= 0) {
      const [values, [low, high]] = [columns[feature], bounds[feature]];
      tree.left[node] = add(
        `${path}L`,
        rows.filter((row) => values[row] <= threshold),
        bounds.with(feature, [low, threshold]),
      );
      tree.right[node] = add(
        `${path}R`,
        rows.filter((row) => values[row] > threshold),
        bounds.with(feature, [threshold, high]),
      );
    }
    return node;
  }
  add(
    "",
    range(labels.length),
    columns.map(() => [-Infinity, Infinity]),
  );
  return tree;
}

/**
 * @param {Flowers} flowers
 * @param {number[]} rows
 * @param {number} feature
 */
export function cutsOf({ columns, labels, classes }, rows, feature) {
  return cuts(
    rows.map((row) => columns[feature][row]),
    rows.map((row) => labels[row]),
    classes.length,
  );
}

/**
 * Return every best split of these rows. If the lessons' tree took one, that one is first.
 * @param {Flowers} flowers
 * @param {number[]} rows
 */
export function bestSplits(flowers, rows) {
  const candidates = flowers.features.flatMap((_, feature) =>
    cutsOf(flowers, rows, feature).map((cut) => {
      const taken = flowers.choices.some(
        (choice) =>
          choice.rows === rows.length &&
          choice.feature === feature &&
          Math.abs(choice.threshold - cut.threshold) < 1e-6,
      );
      return { ...cut, feature, taken };
    }),
  );
  return bestOf(candidates).sort((a, b) => Number(b.taken) - Number(a.taken));
}
