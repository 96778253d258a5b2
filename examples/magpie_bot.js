// A bot in JavaScript that knows no rules and remembers nothing. Try it with:
//
//     scopa arena "node examples/magpie_bot.js" easy

const readline = require("node:readline");

// A move is "5H" to lay a card down, or "7Dx3H+4S" to capture. The suit D is coins.
function appeal(move, table) {
  const [card, ...taken] = move.match(/[A2-7JQK][DHSC]/g);
  const worth = (name) => 1 + (name.endsWith("D") ? 1 : 0) + (name.startsWith("7") ? 2 : 0);
  if (taken.length === 0) return -worth(card);
  const sweep = taken.length === table.length ? 10 : 0;
  return [card, ...taken].reduce((sum, name) => sum + worth(name), sweep);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type !== "move") return;
  const table = message.view.data.table.split(" ");
  const ranked = message.moves.sort((a, b) => appeal(b, table) - appeal(a, table));
  console.log(ranked[0]);
});
