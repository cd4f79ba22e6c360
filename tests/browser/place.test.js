// The page keeps the reader's place and choices: in its address, in the history, and while typing.

import assert from "node:assert/strict";
import { follow, isInView, onPage, open, queens, says } from "./reader.js";

/** @typedef {import("playwright-core").Page} Page */

const STEP = "#list [type=text]";

/** The values of the controls with these names. @param {Page} page @param {string[]} names */
function chosen(page, names) {
  return Promise.all(names.map((name) => page.locator(`[name=${name}]`).first().inputValue()));
}

onPage("an address gets its size, or a note", "empty.html#board&size=48", async (page) => {
  await says(page, "lacks", /lacks size=48, and opened size=20 instead/);
  await isInView(page, "lacks");
  await follow(page, "list&n=11&step=368");
  await says(page, "lacks", /^This page lacks n=11, and opened n=10 instead\.\s*$/);
  await isInView(page, "lacks");
  await follow(page, "board&size=13");
  assert.ok(await page.isHidden("#lacks"));
  assert.equal(await queens(page, "first-board"), "1 3 5 2 9 12 10 13 4 6 8 11 7");
});

onPage("every size and any address gives a view", "empty.html", async (page) => {
  for (let n = 1; n <= 10; n++) {
    const ends = "step=1e9&move=1e9&turn=1e9&solution=1e9&queens=1,1+2,2+9,9&hint=true&cell=1,1";
    await follow(page, `list&n=${n}&size=${n}&hand=${n}&heat=${n}&image=glide&${ends}`);
    assert.doesNotMatch(await page.innerText("main"), /undefined|NaN|null|\b1 (solution|queen)s\b/);
  }
  await follow(page, "%&n=<b>&step=-2.5&image=constructor&toString=1&style=&move=Infinity");
  await says(page, "leaf-caption", /Step 1\s+1 3 5 2 4/);
  await says(page, "lacks", /n=<b>/);
});

onPage("the address follows the reader to a law, and each has a link", "full.html", async (page) => {
  await page.$eval("#gaps .chart", (chart) => chart.scrollIntoView({ block: "center" }));
  await page.waitForURL(/#gaps$/);
  await open(page, page.url());
  await isInView(page, "gaps-title");

  const laws = await page.$$eval("article", (all) => all.map(({ id }) => `#${id}`));
  const links = await page.$$eval("article h3 a", (all) => all.map((a) => a.getAttribute("href")));
  assert.deepEqual(links, laws);
  await page.click("#golden-title a");
  assert.match(page.url(), /#golden$/);
});

onPage("Back returns to the last law", "full.html", async (page) => {
  // The End key would scroll by an animation, which a busy machine may cut short.
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await page.waitForFunction(() => scrollY + innerHeight >= document.body.scrollHeight - 1);
  const before = await page.evaluate(() => scrollY);
  await page.locator("nav").getByText("List").click();
  await isInView(page, "list-title");
  await page.goBack();
  assert.equal(await page.evaluate(() => scrollY), before);
  await page.goForward();
  await isInView(page, "list-title");
});

onPage("Back undoes a jump, or a run of steps", "empty.html#list", async (page) => {
  await page.click("#next-solution");
  for (let step = 0; step < 3; step++) await page.click("#step-next");
  await page.waitForURL(/#list&step=46$/);
  await page.reload();
  await says(page, "leaf-caption", /Step 46\b/);
  await page.goBack();
  await says(page, "leaf-caption", /Step 43\b/);
  await page.goBack();
  await says(page, "leaf-caption", /Step 1\b/);
  await isInView(page, "list-title");
});

onPage("a step can be typed while the search plays", "empty.html#search&n=10", async (page) => {
  await page.click("#move-play");
  await page.click(STEP, { clickCount: 3 });
  for (const digit of "368") {
    await page.keyboard.type(digit);
    const status = await page.innerText("#move-status");
    await page.locator("#move-status", { hasNotText: status }).waitFor();
  }
  await page.keyboard.press("Enter");
  await says(page, "leaf-caption", /Step 368\b/);
});

onPage("a link changes only what it names", "empty.html", async (page) => {
  for (const [name, size] of Object.entries({ size: "12", hand: "6", heat: "10" })) {
    await page.selectOption(`[name=${name}]`, size);
  }
  await page.getByText("Turn 180°").click();
  await page.getByRole("link", { name: "Step 3, complete" }).click();
  await says(page, "list-status", /Step 3 is complete/);
  await page.getByText("Turn it and flip it").click();
  await isInView(page, "symmetry-title");
  assert.deepEqual(await chosen(page, ["size", "hand", "heat", "n", "step"]), ["12", "6", "10", "4", "3"]);
  assert.match(page.url(), /#symmetry&size=12&hand=6&n=4&step=3&image=rotate180&heat=10$/);
});

onPage("a number that is no step gets the range", "empty.html#list&n=10&step=368", async (page) => {
  const box = page.locator("#list input:not([type=range])");
  for (const [text, end] of [["0", "Enter"], ["99999", "Enter"], ["3.7", "Tab"], ["1,2", "Enter"], ["<b>", "Tab"]]) {
    await box.fill(text);
    await box.press(end);
    await says(page, "leaf-caption", /Step 368\b/);
    await says(page, "list", RegExp(`no step “${text}”.*from 1 to 12,774`));
  }
  await box.fill("12,407");
  await box.press("Enter");
  await says(page, "leaf-caption", /Step 12,407\b/);
  assert.doesNotMatch(await page.innerText("#list"), /from 1 to/);

  await page.fill("#symmetry [type=text]", "725");
  await page.keyboard.press("Enter");
  await says(page, "symmetry", /no solution “725”.*from 1 to 724/);
});

onPage("a refusal stays until the reader does something else", "empty.html#search&n=10", async (page) => {
  await page.click("#move-play");
  await page.fill(STEP, "99999");
  await page.keyboard.press("Enter");
  await page.locator("#move-status", { hasNotText: await page.innerText("#move-status") }).waitFor();
  await says(page, "step-fault", /no step “99999”/);
  await page.keyboard.press("1");
  await says(page, "step-fault", /^$/);

  await page.fill("#symmetry [type=text]", "0");
  await page.uncheck("[name=overlay]");
  await says(page, "solution-fault", /no solution “0”/);
  const [fault, box] = await Promise.all(["#solution-fault", "#symmetry [type=text]"].map((it) => page.locator(it).boundingBox()));
  assert.ok(fault && box && fault.y + fault.height <= box.y);
});

onPage("a note goes once the reader chooses again", "empty.html#list&n=10&step=99999", async (page) => {
  await says(page, "lacks", /step=99999/);
  await page.click("#step-previous");
  assert.ok(await page.isHidden("#lacks"));
  await follow(page, "list&n=10&step=99998");
  await page.fill(STEP, "12,774");
  await page.keyboard.press("Enter");
  assert.ok(await page.isHidden("#lacks"));
});

onPage("the address keeps up with a search that plays", "empty.html#searches", async (page) => {
  await page.click("#turn-play");
  // A scroll to the boards may have used up the first moves' turn to change the address.
  const shown = () => page.evaluate(() => [document.getElementById("turn-status")?.textContent, location.hash].join());
  await page.locator("#turn-status", { hasText: /Move ([3-9]|\d\d)/ }).waitFor();
  for (let sample = 0; sample < 20; sample++) {
    assert.match(await shown(), /Move (\d+)\b.*turn=\1$/s);
    await page.waitForTimeout(37);
  }
  await says(page, "turn-play", /Pause/);
});

onPage("arrow keys step, and leave a focused menu alone", "empty.html#list", async (page) => {
  await page.locator("#list [name=n]").press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await chosen(page, ["n", "step"]), ["9", "2"]);

  // The menu keeps the focus, but the reader has scrolled on.
  await page.focus("[name=size]");
  await page.$eval("#search", (section) => section.scrollIntoView());
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await chosen(page, ["size", "move"]), ["8", "1"]);
});
