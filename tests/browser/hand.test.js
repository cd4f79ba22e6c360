// Queens placed by hand. The counts are the article's activity of n = 8, or follow from the rules.

import assert from "node:assert/strict";
import { PHONE, cell, follow, isInView, onPage, queens, says, screenshot } from "./reader.js";

onPage("a queen shows her attacks, and the solutions left", "empty.html#try", async (page) => {
  await says(page, "hand-status", /0 of 8 queens\. 92 of 92 solutions are still possible/);
  await cell(page, "hand-board", 1, 4).click();
  await says(page, "hand-status", /1 of 8 queens\. 18 of 92/);
  assert.equal(await page.locator("#hand-board .attacked").count(), 7 + 7 + 3 + 4);
  assert.match((await cell(page, "hand-board", 5, 8).getAttribute("title")) ?? "", /attacked/);

  await cell(page, "hand-board", 5, 8).click();
  await says(page, "hand-status", /No solution.*row 1, column 4 and row 5, column 8 attack each/);
  assert.equal(await page.locator("#hand-board .clashing").count(), 2);
  await cell(page, "hand-board", 1, 4).click();
  assert.equal(await queens(page, "hand-board"), "8");
  await page.goBack();
  assert.equal(await queens(page, "hand-board"), "4 8");
  await page.click("#hand-undo");
  assert.equal(await queens(page, "hand-board"), "4");
  await page.click("#hand-clear");
  assert.equal(await page.locator("#hand-board .attacked").count(), 0);
});

onPage("hints lead from a dead end to a solution", "empty.html#try", async (page) => {
  // No two of these attack each other, but no solution starts with 1 3.
  await follow(page, "try&queens=1,1+2,3");
  await says(page, "hand-status", /No solution is still possible\.$/);
  await page.click("#hand-hint");
  await says(page, "hand-status", /take back the queen in row 2, column 3/);
  await page.click("#hand-board .ringed");
  for (let placed = 1; placed < 8; placed++) {
    await page.click("#hand-hint");
    const kept = (await page.innerText("#hand-status")).match(/keeps (\d+) solution/)?.[1];
    await page.click("#hand-board .ringed");
    await says(page, "hand-status", RegExp(placed < 7 ? `\\. ${kept} of 92` : "is solution [1-4] "));
  }
  const solution = await queens(page, "hand-board");
  await page.locator("#try").getByText("Turn it and flip it").click();
  await page.getByText("As it is").click();
  assert.equal(await queens(page, "image-board"), solution);
});

onPage("the keyboard places queens", "empty.html#try&hand=4", async (page) => {
  const [down, right, left] = ["ArrowDown", "ArrowRight", "ArrowLeft"];
  await page.focus("#hand-board [tabindex]");
  const keys = [right, "Enter", down, "End", " ", down, "Home", "Enter", down, "End", left, "Enter"];
  for (const key of keys) await page.keyboard.press(key);
  assert.equal(await queens(page, "hand-board"), "2 4 1 3");
  await says(page, "hand-status", /That is solution 1 of 2/);
  await page.selectOption("[name=hand]", "3");
  await says(page, "hand-status", /0 of 3 queens\. This board has no solution/);
  assert.ok(await page.isDisabled("#hand-hint"));
});

onPage(
  "on a phone, the count and the hint stay in view of the board",
  "empty.html#try&hand=12",
  async (page) => {
    await page.$eval("#hand-hint", (button) => button.scrollIntoView({ block: "end" }));
    const before = await page.locator("#hand-hint").boundingBox();
    await cell(page, "hand-board", 1, 1).tap();
    await says(page, "hand-status", /500 of 14,200 solutions/);
    await page.tap("#hand-hint");
    await screenshot(page, "phone-hint");
    for (const id of ["hand-board", "hand-status"]) await isInView(page, id);
    assert.deepEqual(await page.locator("#hand-hint").boundingBox(), before);
  },
  PHONE,
);

onPage(
  "on a phone, nothing covers the last row, and the link in the answer works",
  "empty.html#try&queens=1,5+2,7+3,1+4,3+5,8+6,6+7,4",
  async (page) => {
    await page.$eval("#hand-board", (board) => board.scrollIntoView({ block: "end" }));
    const last = await cell(page, "hand-board", 8, 2).boundingBox();
    assert.ok(last);
    for (const count of [8, 7, 8]) {
      await page.touchscreen.tap(last.x + last.width / 2, last.y + last.height / 2);
      await says(page, "hand-status", RegExp(`^${count} of 8`));
    }
    const [status, board] = await Promise.all(["status", "board"].map((it) => page.locator(`#hand-${it}`).boundingBox()));
    assert.ok(status && board && status.y + status.height <= board.y);
    await page.tap("#hand-status a");
    await isInView(page, "symmetry-title");
  },
  PHONE,
);

for (const [section, id] of [["try", "hand-board"], ["activity", "activity-board"]]) {
  onPage(
    `on a phone, a tap on a board moves nothing: ${section}`,
    `empty.html#${section}`,
    async (page) => {
      await page.$eval(`#${id}`, (board) => board.scrollIntoView({ block: "end" }));
      const before = await cell(page, id, 3, 3).boundingBox();
      assert.ok(before);
      for (const placed of ["3", ""]) {
        await page.touchscreen.tap(before.x + before.width / 2, before.y + before.height / 2);
        assert.deepEqual(await cell(page, id, 3, 3).boundingBox(), before);
        if (section === "try") assert.equal(await queens(page, id), placed);
      }
    },
    PHONE,
  );
}

onPage("Take back takes the queen that the hint names", "empty.html#try&queens=1,1+2,3+3,8", async (page) => {
  await page.click("#hand-hint");
  await says(page, "hand-status", /take back the queen in row 2, column 3/);
  await page.click("#hand-undo");
  assert.equal(await queens(page, "hand-board"), "1 8");
});

onPage("Take back goes on while more must go", "empty.html#try&queens=1,1+1,2+1,3+2,5+3,8", async (page) => {
  await page.click("#hand-hint");
  await says(page, "hand-status", /2 queens must go in all/);
  for (let press = 0; press < 2; press++) await page.click("#hand-undo");
  await says(page, "hand-status", /^3 of 8 queens\. \d+ of 92 solutions \w+ still possible\.$/);
});

onPage("a board takes no more than n queens", "empty.html#try&hand=4&queens=1,1+1,2+1,3+1,4", async (page) => {
  await cell(page, "hand-board", 3, 3).click();
  await says(page, "hand-status", /^4 of 4 queens.*Take one back/);
});
