// The controls. A menu, box or slider is named after the setting that it holds.

/** Where each button leads. @type {Map<string, Partial<View> | false>} */
const targets = new Map();

/** @param {string} name */
function controls(name) {
  return /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);
}

/** Makes the controls of these settings agree with the view. @param {Setting[]} keys */
function showControls(keys) {
  for (const [key, end] of keys.includes("n") ? Object.entries(ends(view.n)) : []) {
    for (const control of controls(key)) control.max = `${end}`;
  }
  for (const key of keys) {
    for (const control of controls(key)) {
      if (control.type === "radio") control.checked = control.value === view[key];
      else if (control.type === "checkbox") control.checked = view[key] === true;
      else control.value = `${view[key]}`;
    }
  }
}

/** @param {HTMLInputElement} control @param {Setting} key */
function readControl(control, key) {
  const text = control.type === "checkbox" ? `${control.checked}` : control.value;
  const fault = control.type === "text" ? faultIn(text, key, Number(control.max)) : "";
  if (!fault) go(readSetting(key, text), control.type === "range" ? key : "");
  if (control.type === "text") fill(`${key}-fault`, fault);
  showControls([key]);
}

function clearFaults() {
  for (const fault of document.querySelectorAll(".fault")) fault.replaceChildren();
}

/** Why a typed text is no number from 1 to `last`, if it is none.
 * @param {string} text @param {Setting} key @param {number} last */
function faultIn(text, key, last) {
  const digits = ungrouped(text);
  if (/^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= last) return "";
  const refusal = digits ? `There is no ${key} “${text}”. ` : "";
  return `${refusal}Give a whole number from 1 to ${grouped(last)}.`;
}

/**
 * Makes a button lead to another view, or to none. One that leads nowhere keeps the focus, which
 * a disabled button would drop.
 * @param {string} id
 * @param {Partial<View> | false} target
 */
function lead(id, target) {
  targets.set(id, target);
  byId(id).setAttribute("aria-disabled", `${!target}`);
  byId(id).onclick = () => press(id);
}

/** A button of small steps names their run. @param {string} id */
function press(id, run = byId(id).dataset.run) {
  const target = targets.get(id);
  if (target) go(target, run);
}

// A refusal stays until the reader begins to do something else. So it outlasts both the click that
// took the focus from its box, and the moves of a search that plays.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, clearFaults, true);

const SIZES = { size: data.firsts, hand: data.puzzles, n: data.trees, heat: data.activities };
for (const [key, entries] of Object.entries(SIZES)) {
  for (const select of controls(key)) {
    select.append(...entries.map(({ n }) => make("option", { value: n }, `${n} × ${n}`)));
  }
}
for (const key of SETTINGS) {
  for (const control of controls(key)) {
    // A slider is read as it moves, and a number once it has been typed to its end.
    const type = control.type === "range" ? "input" : "change";
    control.addEventListener(type, () => readControl(control, key));
  }
}
