// The first arrangement, as a table or as text.

/** @param {View} view */
function showFirst({ size, style }) {
  const { n, columns, unconfirmed, facts } = ofSize(data.firsts, size);
  const arrangement = columns.join(" ") || "none: this board has no solution";
  const label = `The first arrangement for n = ${n}: ${arrangement}`;
  fill("first-board", (style === "text" ? textBoard : plainBoard)(n, label, columns));
  const entries = [[`First arrangement${unconfirmed ? ", unconfirmed" : ""}`, arrangement], ...facts];
  fill(
    "first-facts",
    ...entries.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
}

/**
 * The text is set in large type and then scaled as a picture, since a browser may refuse the tiny type
 * that a large board needs.
 * @param {number} n @param {string} label @param {number[]} columns
 */
function textBoard(n, label, columns) {
  /** In pixels. */
  const TYPE = 32;
  // There are 2n lines, each 0.75 em high, of 2n + 1 characters that are at most 0.62 em wide.
  const [width, height] = [0.62 * TYPE * (2 * n + 1), TYPE * (1.5 * n + 1)];
  const text = make("pre", { style: `font-size: ${TYPE}px` }, ...textGrid(n, columns));
  const picture = { class: "text-grid", role: "img", "aria-label": label, width, viewBox: `0 0 ${width} ${height}` };
  return make("svg", picture, make("foreignObject", { width, height }, text));
}

/** The board in the notation `bars`, with its queens in bold. @param {number} n @param {number[]} columns */
function textGrid(n, columns) {
  const indices = upTo(n);
  return indices.flatMap((row) => [
    ...indices.flatMap((column) => (columns[row - 1] === column ? ["|", make("b", {}, "Q")] : ["| "])),
    `|\n${"-".repeat(2 * n + 1)}\n`,
  ]);
}
