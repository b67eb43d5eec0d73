// Make a search result land on the words that were searched for, wherever they are hidden.
/* global uncover */
(() => {
  const scope = /** @type {any} */ (window); // holds Sphinx's stemmer, on the search page
  const query = new URLSearchParams(location.search);
  const SOUGHT = "sought";

  /** @param {string | null} text */
  const wordsOf = (text) => (text ?? "").toLowerCase().split(/\s+/).filter(Boolean);

  /** @param {Element} results */
  function passTheWordsOn(results) {
    const words = wordsOf(query.get("q"));
    // The search also finds "purging" for "purged", so the page must look for the stem too.
    const stems = words.map((word) => new scope.Stemmer().stemWord(word).replace(/i$/, ""));
    const passed = new URLSearchParams({
      highlight: [...new Set([...words, ...stems])].join(" "),
      [SOUGHT]: words.join(" "),
    });
    localStorage.removeItem("sphinx_highlight_terms"); // it would overrule ours, for one page only
    for (const link of results.querySelectorAll("a")) link.search = String(passed);
  }

  /**
   * Prefer a passage with the whole phrase, and then the place where a term is defined.
   * @param {Element} match
   * @param {string[]} words
   */
  function merit(match, words) {
    const passage = match.closest("p, li, tr, pre, dt, summary, h1, h2, h3")?.textContent ?? "";
    const text = passage.toLowerCase();
    return (
      8 * Number(text.includes(words.join(" "))) +
      4 * words.filter((word) => text.includes(word)).length +
      2 * Number(Boolean(match.closest("strong, h1, h2, h3, dt, td:first-child"))) +
      Number(!match.closest("details, pre"))
    );
  }

  /** @param {string[]} words */
  function land(words) {
    const matches = [...document.querySelectorAll("article .highlighted")];
    const [best] = matches.sort((a, b) => merit(b, words) - merit(a, words));
    if (!best) return;
    uncover(best);
    best.scrollIntoView({ block: "center", behavior: "instant" });
  }

  const results = document.getElementById("search-results");
  if (results) {
    new MutationObserver(() => passTheWordsOn(results)).observe(results, { childList: true, subtree: true });
  } else if (query.has(SOUGHT) && !location.hash) {
    // Sphinx marks the words on a short timer, and the formulas move what is below them.
    window.addEventListener("load", async () => {
      await scope.MathJax?.startup?.promise;
      setTimeout(() => land(wordsOf(query.get(SOUGHT))), 50);
    });
  }
})();
