// Keeps a tap that was meant for one thing from landing on another that has just taken its place.

/** For how long something new ignores a tap. */
const REFLEX_MS = 400;
/** A control that moves less than this is still under the finger that aimed at it. */
const NEAR_PX = 12;

let momentAt = 0;
/** @type {WeakMap<Element, number>} When each control appeared or moved. */
const arrivedAt = new WeakMap();

/** The same buttons have come to mean something else. */
export function noteNewMoment() {
  momentAt = performance.now();
}

/** Note where the controls are. The function that this returns notes which have appeared or moved since. */
export function watchControls() {
  const before = places();
  return () => {
    for (const [control, { x, y }] of places()) {
      const was = before.get(control);
      if (!was || Math.hypot(was.x - x, was.y - y) > NEAR_PX) arrivedAt.set(control, performance.now());
    }
  };
}

/** @param {HTMLElement} control */
export function isReflex(control) {
  const newAt = [arrivedAt.get(control), "guarded" in control.dataset ? momentAt : undefined];
  return newAt.some((time) => time !== undefined && performance.now() < time + REFLEX_MS);
}

function places() {
  const controls = [...document.querySelectorAll("[data-do]:not(form, select)")];
  return new Map(controls.map((one) => [one, one.getBoundingClientRect()]));
}
