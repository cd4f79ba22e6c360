// The browser's history. Each choice and each link adds an entry, so that Back undoes it. An
// entry's address holds the view, and its state the exact place.

/**
 * The least milliseconds between two updates of the address, since browsers limit how often it may
 * change. It is less than a player's pace, so the address keeps up with each move.
 */
const ADDRESS_GAP = 200;

let addressTimer = 0;
let addressTime = 0;
/** The run of small steps that the current entry holds, if it holds one. */
let currentRun = "";

function currentEntry() {
  const place = currentPlace();
  return /** @type {const} */ ([place, "", writeAddress(place.id)]);
}

function updateEntrySoon() {
  clearTimeout(addressTimer);
  const update = () => {
    addressTime = performance.now();
    history.replaceState(...currentEntry());
  };
  const wait = addressTime + ADDRESS_GAP - performance.now();
  if (wait > 0) addressTimer = setTimeout(update, wait);
  else update();
}

/** Keeps the entry as the reader leaves it, and adds one for after `act`. @param {() => void} act */
function addEntry(act) {
  const left = currentEntry();
  act();
  clearTimeout(addressTimer);
  history.replaceState(...left);
  history.pushState(...currentEntry());
}

/**
 * Makes a change that the reader asked for. Small steps name their `run`, such as the setting that
 * a slider moves, and all the steps of a run share one entry.
 * @param {Partial<View>} change
 */
function go(change, run = "") {
  const next = changed(change);
  clearLacks();
  if (SETTINGS.every((key) => next[key] === view[key])) return;
  pause();
  if (run && run === currentRun) {
    show(next);
    updateEntrySoon();
  } else addEntry(() => show(next));
  currentRun = run;
}

/** A link within the page changes only the settings that it names. @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const address = readAddress(link.getAttribute("href") ?? "");
  addEntry(() => arrive(address, changed(address.settings), null));
  focusPlace(address.place);
}

/** Shows what the address says: on opening, after Back or Forward, or once it was typed. */
function openEntry() {
  clearTimeout(addressTimer);
  const address = readAddress(location.hash);
  // An address that was typed has no state. If it is only a place, the view stays.
  const isWhole = history.state || Object.keys(address.settings).length > 0;
  const next = isWhole ? nearest({ ...OPENING, ...address.settings }) : view;
  arrive(address, next, history.state?.offset ?? null);
}

/** @param {ReturnType<typeof readAddress>} address @param {View} next @param {?number} offset */
function arrive(address, next, offset) {
  pause();
  currentRun = "";
  clearLacks();
  clearFaults();
  show(next);
  noteLacks(address);
  scrollToPlace({ id: address.place, offset });
}

history.scrollRestoration = "manual";
addEventListener("click", followLink);
addEventListener("popstate", openEntry);
addEventListener("scroll", updateEntrySoon);
