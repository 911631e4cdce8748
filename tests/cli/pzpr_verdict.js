// Opens an address in pzpr, the engine of puzz.link, enters an answer, and prints the verdict.
// Standard input has {address, marks}. A mark's place counts half cells from the top left corner.
import { readFileSync } from "node:fs";
import { stdout } from "node:process";
import pzpr from "pzpr";

/** @type {{address: string, marks: [down: number, across: number, what: string, value: number][]}} */
const { address, marks } = JSON.parse(readFileSync(0, "utf8"));

/** @param {typeof marks} entered @returns {string} */
function verdict(entered) {
  const puzzle = new pzpr.Puzzle({ type: "player" }).open(address);
  for (const [down, across, what, value] of entered) puzzle.board.getobj(across, down)[what] = value;
  puzzle.board.rebuildInfo();
  const result = puzzle.check(true);
  return result.complete ? "right" : result.text;
}

const part = marks.slice(0, marks.length / 4);
stdout.write(JSON.stringify({ whole: verdict(marks), part: verdict(part) }));
