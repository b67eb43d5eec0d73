// Return a line for each fault of the slide that is showing.
(slide) => {
  const page = slide.querySelector(".page");
  const body = page.querySelector(".body");
  const faults = new Set();
  const within = (root) =>
    [...root.querySelectorAll("*")].flatMap((part) => [part, ...(part.shadowRoot ? within(part.shadowRoot) : [])]);

  // Within a live figure, the labels may be as small as a plot's. Two figures set three views side
  // by side, and fall short of that too: docs/commands.md says so.
  const smallestAllowed = (part) => {
    const figure = part.getRootNode().host?.dataset.figure;
    if (["grow_tree", "ledger"].includes(figure)) return 15;
    return figure && !part.matches(".help, button") ? 18 : 24;
  };

  const edge = page.getBoundingClientRect();
  const room = body.getBoundingClientRect();
  if (edge.width !== 1280 || edge.height !== 720 || edge.top !== 0) faults.add("is not 1280 by 720");
  for (const part of within(page)) {
    if (part.closest("mjx-assistive-mml, mjx-container svg *") || !part.checkVisibility()) continue;
    const isLive = part.getRootNode() !== document;
    const box = part.getBoundingClientRect();
    // A live figure may scroll a long list inside itself.
    if (!isLive && body.contains(part) && box.height > 0) {
      const spills = Math.max(box.bottom - room.bottom, room.top - box.top, box.right - room.right);
      const isTooWide = part.matches("pre, p, li") && part.scrollWidth > part.clientWidth + 1;
      if (spills > 6 || isTooWide) faults.add("overflows");
    }

    const hasText = [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (hasText || part.matches("mjx-container")) {
      const scale = part instanceof SVGElement ? Math.hypot(part.getScreenCTM().a, part.getScreenCTM().b) : 1;
      const size = Math.round(parseFloat(getComputedStyle(part).fontSize) * scale);
      if (size < smallestAllowed(part)) faults.add(`has type of ${size} px`);
    }
  }
  if (!slide.querySelector(".notes").textContent.trim()) faults.add("has no notes");
  return [...faults].map((fault) => `'${page.querySelector("h1, h2").textContent}' ${fault}`);
}
