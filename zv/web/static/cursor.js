// The row or cell that is pointed at. The host says which, so that a list need not be sent again for it.

import { all } from "./front.js";

/** A mouse that only passes over a row does not point at it. */
const HOVER_MS = 120;

/** The sheet gives up room to a warning or a lost link, and must then keep its cell in sight. */
const sheetSize = new ResizeObserver(revealPointed);
/** @type {Element | undefined} */
let watchedSheet;

/** @param {string} key */
export function markPointed(key) {
  for (const row of all("[data-point], [data-hover]")) {
    if ((row.dataset.point ?? row.dataset.hover) === key) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
  }
}

/** Only the list or the sheet scrolls for this, and the page stays where it is. */
export function revealPointed() {
  const { scrollX, scrollY } = window;
  const [pointed] = all(":is(.list, .sheet) [aria-current]");
  pointed?.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollTo(scrollX, scrollY);
  const sheet = pointed?.closest(".sheet");
  if (!pointed || !sheet) return;
  const { top, bottom } = pointed.getBoundingClientRect();
  const [names, totals] = [...sheet.querySelectorAll("thead, tfoot")].map((part) => part.getBoundingClientRect());
  if (names && totals) sheet.scrollBy(0, Math.min(top - names.bottom, Math.max(0, bottom - totals.top)));
  if (sheet === watchedSheet) return;
  watchedSheet = sheet;
  sheetSize.disconnect();
  sheetSize.observe(sheet);
}

/**
 * A menu's row opens at once, so its preview follows the mouse and the focus.
 * @param {(key: string) => void} point
 */
export function followHover(point) {
  let timer = 0;
  for (const type of ["mouseover", "focusin"])
    addEventListener(type, ({ target }) => {
      const row = target instanceof Element && target.closest("[data-hover]");
      clearTimeout(timer);
      if (row) timer = setTimeout(() => row.isConnected && point(row.getAttribute("data-hover") ?? ""), HOVER_MS);
    });
}
