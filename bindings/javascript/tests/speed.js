// Usage: node tests/speed.js [SEED], after npm pack. Times random 15-puzzles from a cold start and then warm.
import { scramble, solve } from "slidestar";

const WARM_BOARDS = 200;
const seed = Number(globalThis.process?.argv[2] ?? 1) * (WARM_BOARDS + 1);

const start = performance.now();
await solve(await scramble(4, { seed }));
const cold = performance.now() - start;

const times = [];
let nodes = 0;
for (let index = 1; index <= WARM_BOARDS; index++) {
  const board = await scramble(4, { seed: seed + index });
  const before = performance.now();
  nodes += (await solve(board)).nodes;
  times.push(performance.now() - before);
}
const total = times.reduce((sum, time) => sum + time);
const median = times.sort((one, other) => one - other)[WARM_BOARDS / 2];
console.log(`cold ${cold.toFixed(0)} ms; warm mean ${(total / WARM_BOARDS).toFixed(1)} ms, ` +
  `median ${median.toFixed(1)} ms; ${(nodes / total / 1000).toFixed(1)} million nodes a second`);
