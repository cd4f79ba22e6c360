// Small helpers for words and elements. All the scripts share one scope.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The numbers from 1 to `n`. @param {number} n */
function upTo(n) {
  return Array.from({ length: n }, (_, index) => index + 1);
}

/** @param {number} count */
function grouped(count) {
  return count.toLocaleString("en");
}

/** A typed number without the marks between its groups of three digits. @param {string} text */
function ungrouped(text) {
  const isGrouped = /^\d{1,3}([,'\s]\d{3})+$/.test(text.trim());
  return isGrouped ? text.replace(/\D/g, "") : text.trim();
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Makes an element. Strings among its children stay text.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = ["svg", "use", "path", "line", "foreignObject"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} id @param {(Node | string)[]} children */
function fill(id, ...children) {
  byId(id).replaceChildren(...children);
}

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
