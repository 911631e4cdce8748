// Prints the CPU time of some counts in the page, against the program's with its portable engines.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Settings } from "../../compiler/hosts/web/page/protocol";
import { program, Site, startWorker } from "./support";

const counts: [string, Settings][] = [
  ["pentomino-box", {}],
  ["queens", { n: "16" }],
  ["langford", { n: "14" }],
  ["dominoes", { height: "20", width: "20" }],
  ["single-loop", { height: "13", width: "13" }],
];

function nativeSeconds(name: string, parameters: Settings): number {
  const settings = Object.entries(parameters).flatMap((setting) => ["-D", setting.join("=")]);
  const timed = ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "-", program, "count", name, "-j", "1", ...settings];
  const env = { ...process.env, COVER_VECTORS: "portable" };
  const { stderr } = spawnSync("bash", timed, { encoding: "utf8", env });
  return stderr.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

const site = await Site.open();
const system = await site.browser.newBrowserCDPSession();

async function pageSeconds(): Promise<number> {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
}

await site.visit(async (page) => {
  const ask = await startWorker(page);
  for (const [name, parameters] of counts) {
    const model = readFileSync(`examples/${name}.cover`, "utf8");
    // The browser optimises code that has run for a while, so the first time is the slowest.
    const times: number[] = [];
    for (const comment of ["", "# again\n"]) {
      const before = await pageSeconds();
      await ask("count", { subject: { model: model + comment, parameters } });
      times.push((await pageSeconds()) - before);
    }
    const own = nativeSeconds(name, parameters);
    const ratios = times.map((seconds) => (seconds / own).toFixed(1)).join(", then ");
    console.log(`${name} ${JSON.stringify(parameters)}: program ${own.toFixed(2)} s; page ${ratios} times that`);
  }
});
await site.close();
