// Where the cards lie on the table. As on a real one, a card stays put when others are taken.

const GRIDS = [
  { columns: 4, rows: 2 },
  { columns: 5, rows: 2 },
  { columns: 5, rows: 3 },
  { columns: 6, rows: 4 },
  { columns: 8, rows: 5 },
];

let grid = GRIDS[0];
const spotOf = new Map(); // By card: an index into spots(grid).

/** A grid's cells, from its centre outwards. */
function spots({ columns, rows }) {
  const cells = Array.from({ length: columns * rows }, (_, index) => ({
    column: index % columns,
    row: Math.floor(index / columns),
  }));
  const distance = ({ column, row }) =>
    Math.hypot(column - (columns - 1) / 2, row - (rows - 1) / 2);
  return cells.sort((one, other) => distance(one) - distance(other));
}

/** The grid, and each card's place in it, in reading order. */
export function layOut(cards) {
  for (const card of spotOf.keys()) {
    if (!cards.includes(card)) spotOf.delete(card);
  }
  const smallest = GRIDS.find(({ columns, rows }) => columns * rows >= cards.length);
  if (smallest !== grid && cards.length > spotOf.size) {
    grid = smallest;
    spotOf.clear();
  }
  const cells = spots(grid);
  for (const card of cards.filter((card) => !spotOf.has(card))) {
    const taken = new Set(spotOf.values());
    spotOf.set(
      card,
      cells.findIndex((_, spot) => !taken.has(spot)),
    );
  }
  const places = cards.map((card) => ({ card, ...cells[spotOf.get(card)] }));
  places.sort((one, other) => one.row - other.row || one.column - other.column);
  return { ...grid, places };
}
