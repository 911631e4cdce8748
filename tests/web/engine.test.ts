// The library in the page against the program, and the size of the page.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { files, native, program, Site, startWorker } from "./support";

const site = await Site.open();

const examples = readdirSync("examples").flatMap((file) => /(.*)\.cover$/.exec(file)?.slice(1) ?? []);

await test("every example is solved and counted as the program does it", (t) =>
  site.visit(async (page) => {
    const ask = await startWorker(page);
    assert.deepEqual(Object.keys((await ask("catalogue", {})).examples).sort(), examples.toSorted());
    for (const name of examples) {
      await t.test(name, async () => {
        const subject = { model: readFileSync(`examples/${name}.cover`, "utf8"), parameters: {} };
        const cover = await ask("solve", { subject, number: 1 });
        assert.equal(cover?.svg, native(["solve", name, "--format", "svg", "-j", "1"]));
        assert.equal(cover.rows, native(["solve", name, "--format", "rows", "-j", "1"]));
        // Some examples are a blank grid, with too many covers to count.
        const counted = spawnSync(program, ["count", name, "--timeout", "2"], { encoding: "utf8" });
        if (counted.status !== 3) assert.equal(await ask("count", { subject }), counted.stdout.trim());
      });
    }
  }));

await test("a count is exact past 64 bits", () =>
  site.visit(async (page) => {
    const ask = await startWorker(page);
    const model = "items a[1..100]\nfor i in 1..100, k in 1..3 { row r(i, k): a[i] }\n";
    assert.equal(await ask("count", { subject: { model, parameters: {} } }), String(3n ** 100n));
  }));

await test("the page is under 3 MB compressed", (t) => {
  const bytes = [...files.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 3_000_000);
});

await site.close();
