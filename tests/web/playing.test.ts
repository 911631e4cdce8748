// Making puzzles and playing them. The program gives or confirms each answer, which is entered as a
// player would: at places on the picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { downloaded, native, outcome, phone, press, sharedLink, Site } from "./support";

const site = await Site.open();

async function generate(page: Page, example: string, size = ""): Promise<void> {
  await page.getByLabel("Examples").selectOption(example);
  await page.locator("#to-make").click();
  await page.locator("#size").fill(size);
  await page.locator("#grade").selectOption("easy");
  await page.locator("#how-many").fill("1");
  await page.locator("#seed").fill("7");
  await press(page, "Generate");
  assert.equal(await outcome(page, "make"), "1 puzzle, from seed 7");
}

/** Of a point of a square board, in cells from its top left corner. */
async function placeOf(page: Page, side: number, row: number, column: number): Promise<[number, number]> {
  const box = await page.locator("#board").boundingBox();
  assert.ok(box);
  const [margin, cell] = [6, 40];
  const scale = box.width / (side * cell + 2 * margin);
  return [box.x + (margin + column * cell) * scale, box.y + (margin + row * cell) * scale];
}

async function said(page: Page, button: string): Promise<string> {
  await press(page, button);
  return outcome(page, "play");
}

async function solved(page: Page): Promise<void> {
  await page.locator("#play-status", { hasText: "Solved!" }).waitFor();
}

/** The clues and the answer, each on a line. */
async function startSudoku(page: Page): Promise<[string, string]> {
  await generate(page, "sudoku");
  const order = ["generate", "sudoku", "--seed", "7", "--difficulty", "easy", "--format", "line"];
  const clues = native(order).trim();
  await press(page, "Play");
  await outcome(page, "play");
  return [clues, native(["solve", "sudoku", "--puzzle", "-", "--format", "line"], clues).trim()];
}

function sudokuCell(page: Page, cell: number): Promise<[number, number]> {
  return placeOf(page, 9, Math.floor(cell / 9) + 0.5, (cell % 9) + 0.5);
}

await test("a sudoku is played by mouse and keyboard, with a mistake, undo and a hint", () =>
  site.visit(async (page) => {
    const [clues, answer] = await startSudoku(page);
    const empty = Array.from(clues).flatMap((clue, cell) => (clue === "." ? [cell] : []));
    const enter = async (cell: number, digit = answer.charAt(cell)): Promise<void> => {
      await page.mouse.click(...(await sudokuCell(page, cell)));
      await page.keyboard.press(digit);
    };
    const [first = 0, ...rest] = empty;
    await enter(first, answer[first] === "1" ? "2" : "1");
    assert.equal(await said(page, "Check"), "1 mistake, shown in red");
    await press(page, "Undo");
    assert.equal(await said(page, "Check"), `Right so far, with ${empty.length} marks to go`);

    await said(page, "Hint");
    assert.equal(await page.locator("#sheet .hinted").count(), 1);
    assert.match((await page.locator("#steps").textContent()) ?? "", /\d/);

    await enter(first);
    await page.reload();
    await outcome(page, "play");
    assert.equal(await page.locator("#sheet text").textContent(), answer[first]);
    for (const cell of rest) await enter(cell);
    await solved(page);
  }));

await test("a link to a sudoku is played by touch on a phone", () =>
  site.visit(async (page) => {
    const [clues, answer] = await startSudoku(page);
    await site.visit(
      async (other) => {
        await outcome(other, "play");
        for (const [cell, digit] of Array.from(answer).entries()) {
          if (clues[cell] !== ".") continue;
          await other.touchscreen.tap(...(await sudokuCell(other, cell)));
          await other.getByRole("button", { name: digit, exact: true }).tap();
        }
        await solved(other);
      },
      { ...phone, link: await sharedLink(page) },
    );
  }));

await test("a Slitherlink is played by tapping, dragging and the arrow keys", () =>
  site.visit(async (page) => {
    await generate(page, "slitherlink", "5x5");
    const suite = await downloaded(page, "Download a test suite");
    native(["check", "-"], suite);
    const lines = Array.from(suite.matchAll(/line\(\((\d), (\d)\), \((\d), (\d)\)\)/g), (found) =>
      found.slice(1).map((number) => Number(number) - 1),
    );
    await press(page, "Play");
    await outcome(page, "play");

    await page.keyboard.press("Shift+ArrowRight");
    assert.equal(await page.locator("#sheet .line").count(), 1);
    await page.keyboard.press("Control+z");
    assert.equal(await said(page, "Check"), `Right so far, with ${lines.length} marks to go`);
    await said(page, "Hint");
    assert.notEqual(await page.locator("#sheet polyline.hinted").count(), 0);

    for (const [number, [r = 0, c = 0, s = 0, d = 0]] of lines.entries()) {
      if (number % 2 === 0) {
        await page.mouse.click(...(await placeOf(page, 5, (r + s) / 2, (c + d) / 2)));
        continue;
      }
      await page.mouse.move(...(await placeOf(page, 5, r, c)));
      await page.mouse.down();
      await page.mouse.move(...(await placeOf(page, 5, s, d)));
      await page.mouse.up();
    }
    await solved(page);
  }));

await test("the booklet and the suite are those of the program", () =>
  site.visit(async (page) => {
    await generate(page, "sudoku");
    const order = ["generate", "sudoku", "--seed", "7", "--difficulty", "easy", "--format"];
    assert.equal(await downloaded(page, "Download it"), native([...order, "html"]));
    assert.equal(await downloaded(page, "Download a test suite"), native([...order, "suite"]));
    await press(page, "Print a booklet");
    await page.frameLocator("#press iframe").locator("svg").first().waitFor({ state: "attached" });
  }));

await site.close();
