// Tells the styles what the page holds, as classes of its root.
// A `:has()` on the root or the body would do the same, but then every change has the browser search the whole page.

const CLASSES = {
  "has-advice": "#base [data-advised]",
  "has-all-numbers": '.chips [aria-expanded="true"]',
  "has-call": ".call",
  "has-chairs": "#page .chairs",
  "has-chat": ".chat-sheet",
  "has-four-seats": "#felt .of4",
  "has-keypad": ".keypad",
  "has-many-seats": "#felt .sw",
  "has-modal": ".modal",
  "has-seating": ".seating",
  "has-strip": "#strip .notice:not(.unseen, [hidden] *), .call",
  "has-tracker": ".tracker",
};

/** Call this after a change to the page, before anything is measured. */
export function noteContents() {
  for (const [name, selector] of Object.entries(CLASSES))
    document.documentElement.classList.toggle(name, document.querySelector(selector) !== null);
}
