// The solutions through each cell, as a heat map on the board.

/** @param {View} view */
function showActivity(view) {
  const { n, cells, colors, ends: [least, most], unconfirmed } = ofSize(data.activities, view.heat);
  const [picked] = readCells(n, view.cell);
  const counts = cells.every(({ count }) => count.length <= 4);
  const texts = cells.map(({ count, share }) => (counts ? count : share.replace("%", "")));
  const value = (/** @type {Cell} */ cell) => {
    const { count, share } = cells[indexOfCell(n, cell)];
    if (count === "0") return "on no solution";
    return `on ${count} ${count === "1" ? "solution" : "solutions"}, ${share} of all`;
  };
  const shown = board(n, `The activity of each cell for n = ${n}`, (row, column) => {
    const index = indexOfCell(n, { row, column });
    return {
      kind: sameCell(picked, { row, column }) ? "heat picked" : "heat",
      text: texts[index],
      label: value({ row, column }),
      style: `background: ${cells[index].ground}; color: ${cells[index].ink}`,
    };
  });
  shown.style.setProperty("--characters", `${Math.max(...texts.map(({ length }) => length))}`);
  if (picked) cursors.set("activity-board", picked);
  const pick = (/** @type {Cell} */ cell) => go({ cell: writeCells([cell]) }, "cell");
  fillPickable("activity-board", shown, pick, pick);

  byId("activity-unconfirmed").hidden = !unconfirmed;
  fill("heat-least", least);
  fill("heat-most", most);
  byId("heat-bar").style.background = `linear-gradient(to right, ${colors.join()})`;
  fill(
    "activity-status",
    picked
      ? make("b", {}, `The cell in ${cellName(picked)} is ${value(picked)}.`)
      : "Tap or click a cell to read its activity.",
  );
  fill("activity-unit", counts ? "how many solutions have a queen on it" : "its percentage of the solutions");
}
