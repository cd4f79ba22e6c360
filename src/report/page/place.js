// The reader's place: the section or law in front of them, and how far they are into it.

/** @typedef {{id: string, offset: ?number}} Place An id, and the pixels scrolled past its top. */

const PLACES = "section, article";

/** The place that the reader last chose or used. It is theirs until they scroll. */
let chosen = { id: "", scrollY: NaN };

/** The empty id is the top of the page. @param {string} id */
function placeElement(id) {
  return id ? byId(id) : document.body;
}

/** @param {string} id */
function stayAt(id) {
  chosen = { id, scrollY };
}

/** @returns {Place} */
function currentPlace() {
  // The last law may be too short ever to reach the upper part of the screen.
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const line = atEnd ? innerHeight : innerHeight / 3;
  const reached = [...document.querySelectorAll(PLACES)].findLast(
    (part) => scrollY > 0 && part.getBoundingClientRect().top < line,
  );
  const id = chosen.scrollY === scrollY ? chosen.id : (reached?.id ?? "");
  return { id, offset: -placeElement(id).getBoundingClientRect().top };
}

/** Without an offset, goes to the start of the place. @param {Place} place */
function scrollToPlace({ id, offset }) {
  const element = placeElement(id);
  if (offset === null) element.scrollIntoView();
  else scrollBy(0, element.getBoundingClientRect().top + offset);
  stayAt(id);
}

/** Marks the link to the section that holds a place, and brings it into sight. @param {string} id */
function markInMenu(id) {
  const [menu, hash] = [byId("menu"), `#${placeElement(id).closest("section")?.id}`];
  for (const link of menu.querySelectorAll("a")) {
    const isNew = link.hash === hash && link.ariaCurrent !== "true";
    if (isNew) menu.scrollTo(link.offsetLeft + (link.offsetWidth - menu.clientWidth) / 2, 0);
    link.ariaCurrent = `${link.hash === hash}`;
  }
}

/** Lets the keyboard go on from a place, as after any link. @param {string} id */
function focusPlace(id) {
  const element = placeElement(id);
  if (element.matches(PLACES)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

addEventListener("scroll", () => markInMenu(currentPlace().id));
// The arrow at the end of a narrow menu is no link, so a tap on it comes to the menu itself.
byId("menu").addEventListener("click", ({ target }) => {
  if (target === byId("menu")) byId("menu").scrollBy(innerWidth / 2, 0);
});

for (const type of ["click", "input", "keydown"]) {
  const use = (/** @type {Event} */ { target }) => {
    const part = target instanceof Element && target.closest(PLACES);
    if (part && isInSight(part)) stayAt(part.id);
  };
  addEventListener(type, use, true);
}
