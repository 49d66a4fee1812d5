// Gives a slot new HTML. Elements that stay are kept, with their focus, their scrolling and what was typed.

/**
 * @param {Element} slot
 * @param {string} html
 */
export function morph(slot, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  morphChildren(slot, wanted.content);
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;
}

/**
 * @param {Node} parent
 * @param {Node} wanted
 */
function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    // White space is never reused, as it would drag the elements around it out of their places.
    const at = child.nodeValue?.trim() === "" ? -1 : spare.findIndex((old) => identity(old) === identity(child));
    const [kept] = at < 0 ? [] : spare.splice(at, 1);
    if (kept) morphNode(kept, child);
    return kept ?? child;
  });
  for (const old of spare) old.remove();
  children.forEach((child, at) => {
    if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
  });
}

/**
 * @param {Node} node
 * @param {Node} wanted
 */
function morphNode(node, wanted) {
  if (node instanceof Element && wanted instanceof Element) {
    if (node.isEqualNode(wanted) && !node.querySelector("select")) return;
    const chosen = wanted instanceof HTMLSelectElement ? wanted.querySelector("[selected]")?.getAttribute("value") : "";
    const isNew = chosen !== node.querySelector("[selected]")?.getAttribute("value");
    for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of wanted.attributes)
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    morphChildren(node, wanted);
    if (node instanceof HTMLSelectElement && (isNew || node !== document.activeElement)) node.value = chosen ?? "";
  } else if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
}
