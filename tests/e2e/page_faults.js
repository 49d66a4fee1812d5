// What is too small, cut off, out of sight or under something else, on the page in front.
() => {
  const faults = [];
  const modal = document.querySelector(".modal");
  const front = modal ?? document.getElementById("base");
  const name = (one) => one.ariaLabel ?? one.textContent.trim().replace(/\s+/g, " ").slice(0, 30);
  const box = (one) => one.getBoundingClientRect();
  const lineage = (one) => (one ? [one, ...lineage(one.parentElement)] : []);
  const isOnlySpoken = (one) => lineage(one).some((each) => getComputedStyle(each).clipPath !== "none");
  const within = (root, selector) =>
    [...root.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }) && !isOnlySpoken(one));
  const shown = (selector) => [front, document.getElementById("strip")].flatMap((root) => within(root, selector));
  const overlap = (a, b) =>
    Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

  // Text is cut off if it sticks out of the window, or of a box that cannot be scrolled. Only a name may end in dots.
  const mustFit = "#prompt, .tv *";
  function isCutOff(one, text) {
    const range = document.createRange();
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    let [across, down] = [true, true];
    for (const around of lineage(one).slice(0, -2)) {
      const { overflowX, overflowY, display, fontSize } = getComputedStyle(around);
      if (display === "contents" || display === "inline") continue;
      const [edge, slack] = [box(around), parseFloat(fontSize) / 4];
      const scrolls = (overflow) => /auto|scroll/.test(overflow) && !around.matches(mustFit);
      across &&= !scrolls(overflowX);
      down &&= !scrolls(overflowY);
      const hasEdge = around.matches("button, .plate, .panel, .felt");
      if (across && (hasEdge || overflowX !== "visible") && (words.left < edge.left - 2 || words.right > edge.right + 2)) return true;
      if (down && overflowY !== "visible" && (words.top < edge.top - slack || words.bottom > edge.bottom + slack)) return true;
    }
    const isFixed = document.documentElement.matches(".tv") || modal;
    return (across && (words.left < -1 || words.right > innerWidth + 1)) || (down && isFixed && words.bottom > innerHeight + 2);
  }

  for (const one of shown(":not(svg *, option)")) {
    const texts = [...one.childNodes].filter((node) => node instanceof Text && node.data.trim());
    const least = one.matches("input, select") ? 16 : texts.length ? 13 : 0;
    if (parseFloat(getComputedStyle(one).fontSize) < least - 0.01) faults.push(`small text: ${name(one)}`);
    if (!one.closest(".who, .hands dt, .tv #page td.wide") && texts.some((text) => isCutOff(one, text))) faults.push(`cut off: ${name(one)}`);
  }
  for (const one of shown("button, a, input, select")) {
    const next = one.matches(".card") && one.nextElementSibling && box(one.nextElementSibling);
    if (Math.min(box(one).width, box(one).height) < 43.9) faults.push(`small control: ${name(one)}`);
    if (next && next.y === box(one).y && next.x - box(one).x < 39.9) faults.push(`narrow card: ${name(one)}`);
  }
  if (document.documentElement.scrollWidth > visualViewport.width + 1 || visualViewport.scale < 1) faults.push("too wide");
  for (const one of shown("#dock button, #felt .plate, #strip p, .tv .qr, .tv #page > *")) {
    if (box(one).bottom > innerHeight + 1 || box(one).right > innerWidth + 1) faults.push(`out of sight: ${name(one)}`);
  }
  const floor = Math.min(innerHeight, ...shown(".off-table #dock button").filter((one) => !one.closest(".keypad")).map((one) => box(one).top));
  const upright = innerHeight > innerWidth ? ", .filters select, #columns:has(.position) .head dd" : "";
  const first = `[data-do=season], [data-where=final] .podium :is(p, li), [data-where=round] #page th${upright}`;
  for (const one of modal || scrollY ? [] : shown(first)) {
    if (box(one).bottom > floor || box(one).right > innerWidth) faults.push(`not in sight at first: ${name(one)}`);
  }
  for (const one of shown(".writable [aria-current]")) {
    const { x, top, bottom, width } = box(one);
    if ([top + 4, bottom - 4].some((y) => document.elementFromPoint(x + width / 2, y) !== one)) faults.push(`hidden cell: ${name(one)}`);
  }
  for (const one of shown(".tv .panel:has(> .fact-list)")) if (one.scrollHeight > one.clientHeight + 1) faults.push(`overfull: ${name(one)}`);
  for (const one of shown(".plate")) if (!within(one, ".who, .avatar").length) faults.push(`nobody's seat: ${name(one)}`);
  for (const one of shown(".panel:has(> header):has(> .chart)")) {
    const [heading, plot, legend] = ["h2", ".plot", ".legend"].map((part) => box(one.querySelector(part)));
    if (plot.top < heading.bottom || legend.bottom > box(one).bottom) faults.push(`chart sticks out: ${name(one)}`);
  }
  for (const one of shown("#hand button")) {
    const { x, y, width, height } = box(one);
    if (!one.contains(document.elementFromPoint(x + width / 2, y + height / 2))) faults.push(`no tap in the middle of ${name(one)}`);
  }

  if (modal && !modal.matches(".chat-sheet") && Math.abs(box(modal).left + box(modal).right - innerWidth) > 20) faults.push("the modal is off centre");

  // The chat leaves the table in sight. Any other modal is meant to cover it.
  const table = modal?.matches(".chat-sheet") && document.querySelector(".at-table") ? document.body : front;
  const parts = ".plate, .played .card, .bubble, .omen, .facts span, .tracker, .hand, #corners button, #top button, #prompt p";
  const others = ".at-table :is(#dock button, #choice, .notice:not(.unseen), .call, .chat-sheet)";
  const things = new Set([...within(table, parts), ...within(modal && table === front ? front : document, others)]);
  for (const one of things) {
    things.delete(one);
    for (const other of things) {
      const isApart = !(one.contains(other) || other.contains(one) || (one.matches("#prompt p") && other.matches("#prompt p")));
      if (isApart && overlap(box(one), box(other)) > 7) faults.push(`${name(one)} under ${name(other)}`);
    }
  }
  for (const one of within(table, ".played .card")) if (box(one).width < 22) faults.push(`tiny card: ${name(one)}`);
  return faults;
}
