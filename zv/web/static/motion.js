// Cards that move: from a hand or a seat to the trick, and on to whoever takes it.

const CARDS = "#hand .card, #felt .card";
const EASE = { duration: 300, easing: "cubic-bezier(.2, .7, .2, 1)" };

/**
 * Make a change to the page, and move each card from where it was.
 * @param {() => void} change
 */
export function withMotion(change) {
  const before = new Map(cards().map((card) => [card.dataset.card, { card, box: card.getBoundingClientRect() }]));
  const trick = new Set(document.querySelectorAll("#felt .card"));
  const winner = document.querySelector("#felt .takes .plate")?.getBoundingClientRect();
  change();
  const flights = cards().map((card) => {
    const seat = card.closest(".slot")?.id.replace("played", "seat");
    const was = before.get(card.dataset.card);
    const from = was?.box ?? document.querySelector(seat ? `#${seat} .plate` : "#felt")?.getBoundingClientRect();
    return { card, seat, was, from, to: card.getBoundingClientRect() };
  });
  // All is measured before anything moves: a measurement after a change makes the browser lay the page out again.
  let dealt = 0;
  for (const { card, seat, was, from, to } of flights) {
    before.delete(card.dataset.card);
    if (!from || (was?.card === card && (trick.has(card) || Math.abs(from.x - to.x) < 1))) continue;
    const start = { transform: between(to, from, was ? from.width / to.width : 0.4), opacity: was ? 1 : 0, offset: 0 };
    card.animate([start], { ...EASE, delay: was || seat ? 0 : 25 * dealt++, fill: "backwards" });
  }
  for (const { card, box } of before.values()) if (winner && trick.has(card)) sweep(card, box, winner);
}

function cards() {
  return [...document.querySelectorAll(CARDS)].filter((card) => card instanceof HTMLElement);
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} scale
 */
function between(from, to, scale) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * @param {HTMLElement} card It has left the page, and comes back for as long as it moves.
 * @param {DOMRect} box
 * @param {DOMRect} winner
 */
function sweep(card, box, winner) {
  card.className = "card swept";
  card.setAttribute("aria-hidden", "true");
  Object.assign(card.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` });
  document.body.append(card);
  const end = { transform: between(box, winner, 0.35), opacity: 0 };
  card.animate([{ opacity: 1, offset: 0.7 }, end], { duration: 450, easing: "ease-in" }).onfinish = () => card.remove();
}
