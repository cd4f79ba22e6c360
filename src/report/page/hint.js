// The hint for queens placed by hand.

/**
 * The cell that keeps the most solutions possible. If none is possible, a queen to take back, on
 * the way to the solution that keeps the most of them.
 * @param {string[]} solutions
 * @param {string[]} possible those that hold all the queens
 * @param {Cell[]} queens in the order in which they were placed
 * @returns {{cell: Cell, words: string}}
 */
function hintFor(solutions, possible, queens) {
  if (!possible.length) {
    // Of solutions that lack equally many queens, the one that keeps the earlier queens wins.
    const lacking = solutions.map((it) => queens.filter((queen) => !holds(it, queen)));
    const lateness = (/** @type {Cell[]} */ lacks) => queens.indexOf(lacks[0]);
    const [fewest] = lacking.sort((a, b) => a.length - b.length || lateness(b) - lateness(a));
    const cell = fewest[fewest.length - 1];
    const more = fewest.length > 1 ? ` ${counted(fewest.length, "queen")} must go in all.` : "";
    return { cell, words: `take back the queen in ${cellName(cell)}.${more}` };
  }
  const indices = upTo(possible[0].length);
  const [{ cell, count }] = indices
    .filter((row) => queens.every((queen) => queen.row !== row))
    .flatMap((row) => indices.map((column) => ({ row, column })))
    .map((cell) => ({ cell, count: possible.filter((it) => holds(it, cell)).length }))
    .sort((a, b) => b.count - a.count);
  return { cell, words: `a queen in ${cellName(cell)} keeps ${counted(count, "solution")}.` };
}
