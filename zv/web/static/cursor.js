// The row or cell that is pointed at. The host says which, so that a list need not be sent again for it.

import { all } from "./front.js";

/** A mouse that only passes over a row does not point at it. */
const HOVER_MS = 120;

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
  all(":is(.list, .sheet) [aria-current]")[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollTo(scrollX, scrollY);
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
