// Queens placed by hand. Nothing is searched: the library lists the solutions, and the cells that
// a queen attacks from each cell.

/** @param {View} view */
function showHand(view) {
  const { n, solutions, attacks } = ofSize(data.puzzles, view.hand);
  const queens = readCells(n, view.queens);
  const attackers = (/** @type {Cell} */ cell) =>
    queens.filter((queen) => attacks[indexOfCell(n, queen)][indexOfCell(n, cell)] === "1");
  const clashes = queens.flatMap((to, index) =>
    attackers(to).flatMap((from) => (queens.indexOf(from) < index ? [{ from, to }] : [])),
  );
  const possibleWith = (/** @type {Cell[]} */ cells) =>
    solutions.filter((solution) => cells.every((cell) => holds(solution, cell)));
  const possible = possibleWith(queens);
  const solved = queens.length === n && possible.length > 0;
  const canHint = solutions.length > 0 && !solved;
  const hint = view.hint && canHint ? hintFor(solutions, possible, queens) : null;
  if (hint) cursors.set("hand-board", hint.cell);

  /** @type {(row: number, column: number) => Look} */
  const look = (row, column) => {
    const cell = { row, column };
    const [queen, attacked] = [queens.some((it) => sameCell(it, cell)), attackers(cell).length > 0];
    const hinted = sameCell(hint?.cell, cell);
    const state = attacked ? "attacked" : solved ? "solved" : "";
    const label = [queen && "queen", attacked ? "attacked" : !queen && "free", hinted && "the hint"];
    return {
      queen,
      kind: `${queen && attacked ? "clashing" : state} ${hinted ? "ringed" : ""}`,
      label: label.filter(Boolean).join(", "),
    };
  };
  const shown = board(n, "Your board. Enter puts a queen down, or takes her back", look, clashes);
  fillPickable("hand-board", shown, (cell) => {
    const others = queens.filter((queen) => !sameCell(queen, cell));
    go({ queens: writeCells(others.length < queens.length ? others : [...queens, cell]) });
  });

  const clash = clashes.at(-1);
  const total = counted(solutions.length, "solution");
  /** @type {(Node | string)[]} */
  let words = [`${grouped(possible.length)} of ${total} ${possible.length === 1 ? "is" : "are"} still possible.`];
  if (!solutions.length) words = ["This board has no solution."];
  else if (!possible.length) words = ["No solution is still possible."];
  else if (solved) words = solvedWords(n, solutions.indexOf(possible[0]) + 1, solutions.length);
  if (clash) words.push(` The queens in ${cellName(clash.from)} and ${cellName(clash.to)} attack each other.`);
  if (queens.length === n && !solved) words.push(" Take one back before you put down another.");
  const advice = hint ? [" ", make("b", { class: "complete" }, "Hint: "), hint.words] : [];
  fill("hand-status", make("b", {}, `${queens.length} of ${counted(n, "queen")}. `), ...words, ...advice);

  lead("hand-hint", canHint && !hint && { hint: true });
  // If the hint names a queen, she is the one to go. Otherwise it is the last.
  const leaving = queens.find((queen) => sameCell(queen, hint?.cell)) ?? queens.at(-1);
  const staying = queens.filter((queen) => queen !== leaving);
  // While more of them must go, the hint stays, and names the next.
  lead("hand-undo", !!leaving && { queens: writeCells(staying), hint: !!hint && !possibleWith(staying).length });
  lead("hand-clear", queens.length > 0 && { queens: "" });
}

/** Whether a packed solution has a queen on a cell. @param {string} solution @param {Cell} cell */
function holds(solution, { row, column }) {
  return parseInt(solution[row - 1], 36) === column;
}

/** @param {number} n @param {number} number @param {number} total */
function solvedWords(n, number, total) {
  const words = make("b", { class: "complete" }, `That is solution ${grouped(number)} of ${grouped(total)}. `);
  const isListed = ofSize(data.trees, n).n === n;
  return isListed ? [words, imagesLink(n, number), "."] : [words];
}
