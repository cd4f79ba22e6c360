// The page can be read on any screen: narrow, with large type, or dark.

import assert from "node:assert/strict";
import { PHONE, cell, follow, isInView, onPage, says, screenshot } from "./reader.js";

/** @typedef {import("playwright-core").Page} Page */

/** In pixels. */
const SMALLEST_TYPE = 10;
/** What WCAG 2 asks of the parts of a picture. */
const LEAST_CONTRAST = 3;

/** Nothing scrolls sideways, and no type is tiny. @param {Page} page */
async function isReadable(page) {
  const spills = await page.$$eval("html, .stage, .words, pre", (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth + 2).map((it) => it.id || it.className || it.tagName),
  );
  assert.deepEqual(spills, []);
  const tiny = await page.$$eval(
    "text, .frame span, pre",
    (all, least) =>
      all.flatMap((element) => {
        const scale = element instanceof SVGGraphicsElement ? element.getScreenCTM() : null;
        const size = parseFloat(getComputedStyle(element).fontSize) * (scale ? Math.hypot(scale.a, scale.b) : 1);
        return element.checkVisibility() && size > 0 && size < least ? [`${element.textContent}: ${size}`] : [];
      }),
    SMALLEST_TYPE,
  );
  assert.deepEqual(tiny, []);
}

/** @type {[string, import("playwright-core").BrowserContextOptions, string][]} */
const SCREENS = [
  ["desktop", {}, "100%"],
  ["phone", { viewport: PHONE.viewport }, "100%"],
  ["large-type", { viewport: PHONE.viewport, colorScheme: "dark" }, "130%"],
];
for (const [name, options, type] of SCREENS) {
  const address = "full.html#n=10&step=3000&solution=17&size=64&hand=12&heat=19&queens=1,1";
  onPage(
    `all is readable and in view: ${name}`,
    address,
    async (page) => {
      await page.addStyleTag({ content: `html { font-size: ${type} }` });
      await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
      await isReadable(page);
      for (const size of [48, 61, 115]) {
        await follow(page, `n=10&size=${size}&style=text&heat=10`);
        await isReadable(page);
      }
      for (const [section, played] of [["search", "move"], ["searches", "turn"]]) {
        await follow(page, section);
        await page.click(`#${played}-play`);
        for (const id of [`${played}-boards`, `${played}-play`]) await isInView(page, id);
        await screenshot(page, `${name}-${section}`);
      }
    },
    options,
  );
}

onPage(
  "a tap shows the activity of a cell",
  "full.html#activity&heat=19",
  async (page) => {
    await cell(page, "activity-board", 1, 1).tap();
    // The solutions with a queen in a corner.
    await says(page, "activity-status", /row 1, column 1 is on 121,956,044 solutions, 2\.5% of all/);
    await isInView(page, "activity-status");
    await screenshot(page, "phone-activity");
  },
  PHONE,
);

onPage("the findings set each law against each variant", "full.html#other-rules", async (page) => {
  await says(page, "law-table", /n \+ 1 in every row(\s*holds){5}\s*fails, 2/);
  await says(page, "looking-ahead", /fewest-options/);
  await screenshot(page, "desktop-other-rules");
});

onPage("a law with two verdicts for queens has the reason", "full.html#other-rules", async (page) => {
  await says(page, "other-rules", /Short leaves come.*verdict partly for queens, and holds among the laws above/);
  await says(page, "other-rules", /golden section.*verdict holds for queens, and partly among the laws above/);
  await says(page, "other-verdicts", /The article has “.+”, and the computation “/);
});

onPage(
  "on a phone, each law stays in sight beside its verdicts",
  "full.html#other-rules",
  async (page) => {
    await page.$eval("#law-table", (box) => box.scrollIntoView());
    await page.$eval("#law-table", (box) => box.scrollTo(1e4, 1e4));
    const law = await page.locator("#law-table tbody th").last().boundingBox();
    assert.ok(law && law.x >= 0 && law.x + law.width < PHONE.viewport.width * 0.6);
    assert.ok(law.y + law.height < PHONE.viewport.height);
    const variant = await page.locator("#law-table thead th").last().boundingBox();
    assert.ok(variant && variant.y > 0 && variant.y < law.y);
    const link = await page.locator("nav [aria-current=true]", { hasText: "Findings" }).boundingBox();
    assert.ok(link && link.x + link.width <= PHONE.viewport.width);
    await screenshot(page, "phone-other-rules");
  },
  PHONE,
);

onPage(
  "on a phone, a leaf and its complement share the screen, below links that a finger can hit",
  "empty.html#list&n=10",
  async (page) => {
    await page.$eval("#leaf-board", (board) => board.scrollIntoView());
    for (const id of ["leaf-board", "partner-board", "step-next"]) await isInView(page, id);
    const boxes = await page.$$eval("nav a", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert.ok(boxes.every(({ width, height }) => Math.min(width, height) >= 44), JSON.stringify(boxes));
    await screenshot(page, "phone-list");
  },
  PHONE,
);

onPage("the background reaches the edges of the window", "empty.html", async (page) => {
  const color = await page.$eval("html", (root) => getComputedStyle(root).backgroundColor);
  assert.equal(color, "rgb(253, 252, 250)");
});

onPage(
  "no series is dim in dark mode",
  "full.html#gaps",
  async (page) => {
    const dim = await page.evaluate((least) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
      /** Its relative luminance. @param {string} color */
      const measure = (color) => {
        if (!canvas) throw Error("no canvas");
        canvas.fillStyle = color;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((it) => (it / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
      };
      const paper = measure(getComputedStyle(document.documentElement).backgroundColor);
      if (paper > 0.1) return ["the page is not dark"];
      const charts = ".chart:not([data-name=limit-shape], [data-name=activity]) .wide";
      const shapes = document.querySelectorAll(`${charts} :is(path, text)`);
      const dim = [...shapes].flatMap((shape) => {
        const { fill, stroke } = getComputedStyle(shape);
        const own = shape.getAttribute("color") ?? "";
        // The grid and the insides of hollow markers are pale on paper, and meant to be faint.
        if (measure(own) > 0.7) return [];
        const contrast = (measure(fill === "none" ? stroke : fill) + 0.05) / (paper + 0.05);
        return contrast < least ? [`${shape.closest("figure")?.dataset.name} ${own}`] : [];
      });
      return shapes.length ? [...new Set(dim)] : ["there is no chart"];
    }, LEAST_CONTRAST);
    assert.deepEqual(dim, []);
    await screenshot(page, "dark-gaps");
  },
  { colorScheme: "dark" },
);
