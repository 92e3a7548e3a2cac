// Builds the WebAssembly with cargo, and puts it beside the module that loads it.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const FILE = "undercroft_runtime.wasm";
const here = import.meta.dirname;

/** @param {string[]} args */
function cargo(...args) {
  return execFileSync("cargo", args, { cwd: here, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

try {
  cargo("build", "--locked", "--package", "undercroft-runtime", "--profile", "runtime", "--target", TARGET);
} catch {
  console.error(`The build failed. It needs Rust, and \`rustup target add ${TARGET}\`.`);
  process.exit(1);
}
const { target_directory } = JSON.parse(cargo("metadata", "--no-deps", "--format-version", "1"));
copyFileSync(join(target_directory, TARGET, "runtime", FILE), join(here, FILE));
