// Finding things on the page: a slot by its id, and controls on whatever is in front.

/** @param {string} id */
export function slot(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no slot ${id}.`);
  return found;
}

/** @param {string} selector */
export function all(selector) {
  const front = slot("over").firstElementChild ?? slot("base");
  return [...front.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}
