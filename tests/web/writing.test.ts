// Writing a model, searching, and keeping or sharing the work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloaded, outcome, phone, press, sharedLink, Site, typeModel } from "./support";

const site = await Site.open();

const rooks = `param n = 4
items rank[1..n], file[1..n]
for r in 1..n, c in 1..n { row put(r, c): rank[r], file[c] }
show put(r, c): "R" at (r, c)
`;

await test("a model is written, mended, stepped through and counted", () =>
  site.visit(async (page) => {
    await typeModel(page, rooks.replace("file[c]", "fille[c]"));
    assert.match(await outcome(page, "write"), /model\.cover:3:.*did you mean `file`/s);
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "fille[c]");

    await page.locator(".cm-lintRange-error").dblclick({ position: { x: 10, y: 8 } });
    await page.keyboard.type("file");
    assert.equal(await outcome(page, "write"), "Cover 1");
    assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
    await press(page, "Count");
    assert.equal(await outcome(page, "write"), "24 covers");

    await page.getByLabel("n", { exact: true }).fill("2");
    assert.equal(await outcome(page, "write"), "Cover 1");
    const first = await downloaded(page, "SVG");
    await press(page, "Next cover");
    assert.equal(await outcome(page, "write"), "Cover 2");
    assert.notEqual(await downloaded(page, "SVG"), first);
    await press(page, "Next cover");
    assert.equal(await outcome(page, "write"), "Cover 2 is the last");
  }));

await test("an endless count tells its progress, and stops", () =>
  site.visit(async (page) => {
    await page.getByLabel("Examples").selectOption("queens");
    await page.getByLabel("n", { exact: true }).fill("24");
    await press(page, "Count"); // before the picture has caught up
    await page.getByText("so far…").waitFor();
    await press(page, "Stop");
    assert.match(await outcome(page, "write"), /^Stopped at /);

    await page.getByLabel("n", { exact: true }).fill("8");
    await outcome(page, "write");
    await press(page, "Count");
    assert.equal(await outcome(page, "write"), "92 covers");
  }));

await test("a model that never ends gives way to the next, and endless calls are an error", () =>
  site.visit(async (page) => {
    await typeModel(page, "for i in 1..10 ** 15 { assert i > 0 }\n");
    await press(page, "Stop");
    await typeModel(page, "fn f(n) = f(n + 1) + 1\nlet x = f(0)\n");
    assert.match(await outcome(page, "write"), /model\.cover:1:.*nested too deeply|nested too deeply.*model\.cover:1:/s);
    await typeModel(page, rooks);
    assert.equal(await outcome(page, "write"), "Cover 1");
  }));

await test("work survives a reload, and a link opens it elsewhere", () =>
  site.visit(async (page) => {
    await typeModel(page, rooks);
    await page.getByLabel("n", { exact: true }).fill("5");
    await outcome(page, "write");
    await page.reload();
    assert.equal(await downloaded(page, "Download"), rooks);

    const link = await sharedLink(page);
    await site.visit(
      async (other) => {
        await outcome(other, "write");
        await press(other, "Count");
        assert.equal(await outcome(other, "write"), "120 covers");
      },
      { link },
    );

    await page.goto(link.slice(0, -20));
    await page.getByText("This link is cut short").waitFor();
    assert.equal(await downloaded(page, "Download"), rooks);
  }));

await test("an example does not lose the model that it replaces", () =>
  site.visit(async (page) => {
    await typeModel(page, `# Rooks\n${rooks}`);
    await page.getByLabel("Examples").selectOption("soma");
    await page.getByLabel("Examples").selectOption({ label: "Rooks" });
    assert.equal(await downloaded(page, "Download"), `# Rooks\n${rooks}`);
  }));

await test("a shared model's text stays text", () =>
  site.visit(async (page) => {
    const markup = "<img src=missing.png><script>alert(1)</script>";
    await typeModel(page, `param word = "${markup}"\nitems a\nrow r: a\nshow r: word at (0, 0), word\n`);
    await site.visit(
      async (other) => {
        assert.equal(await outcome(other, "write"), "Cover 1");
        assert.match(await downloaded(other, "SVG"), /&lt;script/);
        await typeModel(other, `assert false, "${markup}"\n`);
        assert.ok((await outcome(other, "write")).includes(markup));
        assert.equal(await other.locator("body script, img[src='missing.png']").count(), 0);
      },
      { link: await sharedLink(page) },
    );
  }));

await test("no view is wider than a phone", () =>
  site.visit(async (page) => {
    for (const view of ["write", "make", "play"]) {
      await page.locator(`#to-${view}`).tap();
      await outcome(page, view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
    }
  }, phone));

await site.close();
