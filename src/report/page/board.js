// A board as an HTML table, with its rows and columns numbered.

/** On a phone, the cells of a larger board are too small to hold a queen, so hers are filled. */
const LARGEST_CHEQUERED = 64;

/**
 * What a cell shows. Its `label` is read aloud.
 * @typedef {{queen?: boolean, kind?: string, text?: string, label?: string, style?: string}} Look
 */

/**
 * @param {number} n
 * @param {string} label
 * @param {(row: number, column: number) => Look} lookAt
 * @param {{from: Cell, to: Cell}[]} lines
 */
function board(n, label, lookAt, lines = []) {
  const indices = upTo(n);
  const rows = indices.map((row) =>
    make("tr", {}, ...indices.map((column) => tableCell(row, column, lookAt(row, column)))),
  );
  const every = n <= 12 ? 1 : n <= 20 ? 2 : n <= LARGEST_CHEQUERED ? 5 : 10 * Math.ceil(n / 100);
  // On a large board, a number on the last column would stick out.
  const numbered = (/** @type {number} */ index) => index % every === 0 && (n <= 20 || index < n);
  const numbers = (/** @type {string} */ kind) => {
    const each = indices.map((index) => make("span", {}, numbered(index) ? `${index}` : ""));
    return make("div", { class: kind, "aria-hidden": "true" }, ...each);
  };
  const drawn = lines.map(({ from, to }) =>
    make("line", { x1: from.column, y1: from.row, x2: to.column, y2: to.row }),
  );
  const field = make(
    "div",
    { class: "field" },
    make("table", { class: "board", "aria-label": label }, make("tbody", {}, ...rows)),
    make("svg", { viewBox: `0.5 0.5 ${n} ${n}`, "aria-hidden": "true" }, ...drawn),
  );
  const frame = { class: n <= LARGEST_CHEQUERED ? "frame" : "frame large", style: `--n: ${n}` };
  return make("div", frame, numbers("files"), numbers("ranks"), field);
}

/** @param {number} row @param {number} column @param {Look} look */
function tableCell(row, column, { queen, kind, text, label = queen ? "queen" : "", style }) {
  const td = make("td", { ...(kind && { class: kind }), ...(style && { style }) });
  if (queen) td.append(make("svg", { "aria-hidden": "true" }, make("use", { href: "#queen" })));
  if (text) td.append(make("span", { "aria-hidden": "true" }, text));
  if (label) {
    td.setAttribute("title", `Row ${row}, column ${column}: ${label}`);
    td.append(make("i", { class: "unseen" }, label));
  }
  return td;
}

/** A board of queens alone. @param {number} n @param {string} label @param {number[]} columns */
function plainBoard(n, label, columns) {
  return board(n, label, (row, column) => ({ queen: columns[row - 1] === column }));
}
