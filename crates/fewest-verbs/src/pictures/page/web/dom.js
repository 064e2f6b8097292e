// The elements of the page.

/**
 * The element with an id, which must be of a kind.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
export function button(id) {
  return element(id, HTMLButtonElement);
}

/**
 * Adds an SVG element to a group.
 * @param {Element} group
 * @param {"g" | "path"} tag
 */
export function addShape(group, tag) {
  return group.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}
