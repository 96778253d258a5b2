// Play a round from JavaScript, with the rules running in Pyodide. In a clone:
//
//   pip wheel . --wheel-dir wheels
//   npm install pyodide
//   node examples/in_pyodide.mjs wheels/*.whl
//
// In a browser, serve the three wheels beside the page and pass their URLs to loadPackage.

// --8<-- [start:recipe]
import { loadPyodide } from "pyodide";

const wheels = process.argv.slice(2); // scopa, attrs and typing_extensions
const pyodide = await loadPyodide();
await pyodide.loadPackage(wheels);
const scopa = pyodide.pyimport("scopa");
const plain = (value) => JSON.parse(scopa.to_json(value)).data;

let state = scopa.new_round.callKwargs({ seed: 7 });
console.log("Hand:", plain(scopa.observe(state, 0)).hand);
while (!state.is_over) {
  const [move] = scopa.legal_moves(state);
  state = scopa.apply(state, move);
}
console.log(scopa.score_round(state).explain());
// --8<-- [end:recipe]

// A Python error arrives as a JavaScript one, with its class's name in `type`.
try {
  scopa.resolve_move(scopa.new_round.callKwargs({ seed: 7 }), "8 of stars");
} catch (error) {
  console.log("Refused:", error.type);
}

// The bots that need no compiled code play as they do anywhere.
const bots = pyodide.pyimport("scopa.bots");
const rng = pyodide.pyimport("random").Random(1);
const opening = scopa.observe(scopa.new_round.callKwargs({ seed: 7 }), 0);
console.log(`Expert plays ${bots.Expert.callKwargs({ iterations: 100 })(opening, rng)}`);

// Pictures are SVG text, ready for innerHTML.
console.log(pyodide.pyimport("scopa.render").svg("7D"));
