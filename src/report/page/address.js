// The address, which holds a place and a view: `#list&n=10&step=368`.

/** The settings that differ from those of the opening view follow the place. @param {string} place */
function writeAddress(place) {
  const chosen = SETTINGS.filter((key) => view[key] !== OPENING[key]);
  const parts = [place, ...chosen.map((key) => `${key}=${view[key]}`.replaceAll(" ", "+"))];
  return new URL(`#${parts.filter(Boolean).join("&")}`, location.href);
}

/** Its place, its settings, and the text of each part. @param {string} hash */
function readAddress(hash) {
  const parts = [...new URLSearchParams(hash.slice(1))];
  const places = parts.map(([key, text]) => (text ? null : document.getElementById(key)));
  const read = parts.map(([key, text]) => isSetting(key) && readSetting(key, text));
  /** @type {Partial<View>} */
  const settings = Object.assign({}, ...read);
  return { place: places.find(Boolean)?.id ?? "", settings, parts };
}

/** @param {string} key @returns {key is Setting} */
function isSetting(key) {
  return Object.hasOwn(OPENING, key);
}

/**
 * Says, at the place, which parts of an address the view could not follow.
 * @param {ReturnType<typeof readAddress>} address
 */
function noteLacks({ place, settings, parts }) {
  const lacks = parts.flatMap(([key, text]) => {
    if (key === place && !text) return [];
    const asked = ["This page lacks ", make("code", {}, text ? `${key}=${text}` : key)];
    if (!isSetting(key)) return [...asked, ". "];
    if (typeof view[key] === "number" ? settings[key] === view[key] : text === `${view[key]}`)
      return [];
    if (view[key] === "") return [...asked, ". "];
    return [...asked, ", and opened ", make("code", {}, `${key}=${view[key]}`), " instead. "];
  });
  const note = byId("lacks");
  note.hidden = !lacks.length;
  note.replaceChildren(...lacks);
  const part = placeElement(place)?.closest(PLACES) ?? document.querySelector("header");
  part?.querySelector("h1, h2, h3")?.after(note);
}

/** Takes away the note on what the page lacks. What lay below it stays where it is. */
function clearLacks() {
  const note = byId("lacks");
  if (note.hidden) return;
  const top = () => note.nextElementSibling?.getBoundingClientRect().top ?? 0;
  const [place, before] = [currentPlace().id, top()];
  note.hidden = true;
  scrollBy(0, top() - before);
  stayAt(place);
}
