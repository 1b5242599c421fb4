// For each line of input, a JSON list of hands: sets them all, and prints the seconds that it took.
const { createInterface } = require("node:readline");
const { PaiGowPokerHelper } = require("pokersolver");

createInterface({ input: process.stdin }).on("line", (line) => {
  const hands = JSON.parse(line);
  const before = process.cpuUsage();
  const start = performance.now();
  for (const hand of hands) PaiGowPokerHelper.solve(hand);
  const { user, system } = process.cpuUsage(before);
  // CPU time counts V8's helper threads, and the clock counts waiting. The peer gets the lesser.
  console.log(Math.min((user + system) / 1e6, (performance.now() - start) / 1e3));
});
