// The WebAssembly side of runtime/bench: prints the mean seconds that a map and its JSON take, once Node has
// optimised the module, and then what they took from a cold start.

import { readFileSync } from "node:fs";
import { Project } from "../js/undercroft.js";

const [pack, preset, seeds] = process.argv.slice(2);
const project = await Project.open(readFileSync(pack));

function meanSeconds() {
  const began = performance.now();
  for (let seed = 0; seed < Number(seeds); seed++) project.generateJson(preset, seed);
  return (performance.now() - began) / 1000 / Number(seeds);
}

const cold = meanSeconds();
console.log(meanSeconds(), cold);
