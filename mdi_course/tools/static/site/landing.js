// Make a search result land on the words that were searched for, wherever they are hidden.
/* global uncover */
(() => {
  const scope = /** @type {any} */ (window); // holds Sphinx's stemmer, and MathJax
  const wordsIn = (/** @type {string} */ parameter) =>
    new URLSearchParams(location.search).get(parameter)?.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

  /** @param {string[]} words */
  function markEach(words) {
    // The search also finds "purging" for "purged", so look for the stems too.
    const stems = words.map((word) => new scope.Stemmer().stemWord(word).replace(/i$/, ""));
    const pattern = new RegExp(`\\b((?:${[...words, ...stems].join("|")})\\w*)`, "i");
    for (const parent of document.querySelectorAll("article *:not(style, script, mjx-container *)")) {
      for (const node of [...parent.childNodes]) {
        if (!(node instanceof Text && pattern.test(node.data))) continue;
        const pieces = node.data.split(pattern).map((piece, k) => {
          if (k % 2 === 0) return piece;
          return Object.assign(document.createElement("span"), { className: "highlighted", textContent: piece });
        });
        node.replaceWith(...pieces);
      }
    }
    return [...document.querySelectorAll("article .highlighted")];
  }

  /**
   * Prefer a passage with the whole phrase, and then the place where a term is defined.
   * @param {Element} match
   * @param {string[]} words
   */
  function merit(match, words) {
    const phrase = words.join(" ");
    const textOf = (/** @type {string} */ parts) => match.closest(parts)?.textContent?.toLowerCase() ?? "";
    const passage = textOf("p, li, td, pre, dt, summary, h1, h2, h3");
    const term = textOf("strong, h1, h2, h3, dt, td:first-child");
    return (
      8 * Number(passage.includes(phrase)) +
      4 * words.filter((word) => passage.includes(word)).length +
      2 * (Number(term !== "") + Number(term.includes(phrase))) +
      Number(!match.closest("details, pre"))
    );
  }

  /** @param {string[]} words */
  async function land(words) {
    await scope.MathJax?.startup?.promise; // the formulas move what is below them
    const [best] = markEach(words).sort((a, b) => merit(b, words) - merit(a, words));
    if (!best || location.hash) return;
    uncover(best);
    best.scrollIntoView({ block: "center", behavior: "instant" });
  }

  const results = document.getElementById("search-results");
  if (results) {
    const passTheWordsOn = () => {
      const query = String(new URLSearchParams({ find: wordsIn("q").join(" ") }));
      for (const link of results.querySelectorAll("a")) link.search = query;
    };
    new MutationObserver(passTheWordsOn).observe(results, { childList: true, subtree: true });
    passTheWordsOn();
  } else if (wordsIn("find").length > 0) {
    window.addEventListener("load", () => land(wordsIn("find")));
  }
})();
