// The view in which a puzzle is filled in.

import { button, byId, counted, element, part, showSvg, sizeOf } from "./dom";
import type { Engine } from "./engine";
import { drawn, outline, ring } from "./ink";
import { Jobs } from "./job";
import { type Paper, Pencil } from "./pencil";
import type { Board, Point, Subject } from "./protocol";
import type { Game, Work } from "./work";

function instructions({ cellMarks, lineMarks }: Board): string {
  if (cellMarks.length > 1) return "Choose a cell, by tapping or with the arrow keys, and then its symbol.";
  const cells = "Tap a cell or press Space to fill it, and again to cross it out. ";
  const lines = "Tap or drag to draw a line, and tap again to cross it out. Shift with an arrow key draws too.";
  return (cellMarks.length > 0 ? cells : "") + (lineMarks.length > 0 ? lines : "");
}

export class PlayView implements Paper {
  private readonly jobs: Jobs;
  private readonly sheet = byId("sheet", SVGSVGElement);
  private readonly undoButton = button("undo", () => this.undo());
  private table?: { game: Game; board: Board; pencil: Pencil };
  private history: string[][] = [];
  private flagged: { spots: number[]; className: string } = { spots: [], className: "" };
  private hasRun = false;

  constructor(
    private readonly work: Work,
    engine: Engine,
    private readonly onChange: () => void,
  ) {
    this.jobs = new Jobs(engine, "play");
    button("check", () => this.check());
    button("hint", () => this.hint());
    button("clear", () => this.change((marks) => marks.map(() => "")));
    this.listen();
  }

  enter(): void {
    if (!this.hasRun) void this.open();
  }

  /** The same puzzle again keeps its marks. */
  start(subject: Subject): void {
    if (JSON.stringify(subject) !== JSON.stringify(this.work.game?.subject)) {
      this.work.game = { subject, marks: [] };
    }
    void this.open();
  }

  markOn(spot: number): string {
    return this.table?.game.marks[spot] ?? "";
  }

  put(spot: number, mark: string, joins = false): void {
    this.change((marks) => marks.with(spot, mark), joins);
  }

  redraw(): void {
    if (!this.table) return;
    const { board, game, pencil } = this.table;
    const { spots, className } = this.flagged;
    const selected = board.spots[pencil.cell];
    this.sheet.replaceChildren(
      selected && pencil.writes ? outline(selected, "selected") : ring(pencil.cursor, 9, "cursor"),
      ...board.spots.flatMap((spot, place) => (spots.includes(place) ? [outline(spot, className)] : [])),
      ...board.spots.flatMap((spot, place) => drawn(spot, game.marks[place] ?? "")),
    );
    this.undoButton.disabled = this.history.length === 0;
  }

  private listen(): void {
    const { sheet } = this;
    const pointOf = (event: PointerEvent): Point => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM()?.inverse());
      return [x, y];
    };
    sheet.onpointerdown = (event) => {
      sheet.setPointerCapture(event.pointerId);
      this.table?.pencil.press(pointOf(event));
    };
    sheet.onpointermove = (event) => {
      if (event.buttons === 1) this.table?.pencil.move(pointOf(event));
    };
    sheet.onpointerup = (event) => this.table?.pencil.lift(event.button === 2);
    sheet.oncontextmenu = (event) => event.preventDefault();
    sheet.onkeydown = (event) => {
      const isCommand = event.ctrlKey || event.metaKey || event.altKey;
      if (isCommand && event.key === "z") this.undo();
      else if (isCommand || !this.table?.pencil.key(event)) return;
      event.preventDefault();
    };
  }

  private open(): Promise<void> {
    const { game } = this.work;
    this.hasRun = true;
    this.table = undefined;
    this.history = [];
    part("table").hidden = true;
    part("no-game").hidden = game !== undefined;
    return this.jobs.run("Setting up", async () => {
      if (!game) return "";
      const board = await this.jobs.engine.ask("play", { subject: game.subject });
      if (game.marks.length !== board.spots.length) game.marks = board.spots.map(() => "");
      const pencil = new Pencil(board, this);
      this.table = { game, board, pencil };
      showSvg(byId("puzzle", HTMLImageElement), board.svg, part("board"));
      this.sheet.setAttribute("viewBox", `0 0 ${sizeOf(board.svg).join(" ")}`);
      this.sheet.classList.toggle("draws", !pencil.writes);
      part("instructions").textContent = instructions(board);
      part("pad").replaceChildren(...(pencil.writes ? [...board.cellMarks, ""].map((mark) => this.padKey(mark)) : []));
      part("table").hidden = false;
      this.sheet.focus({ preventScroll: true });
      return this.afterChange();
    });
  }

  private padKey(mark: string): HTMLElement {
    const key = element("button", { ariaLabel: mark || "Erase" }, mark || "⌫");
    key.onclick = () => {
      this.table?.pencil.write(mark);
      this.sheet.focus({ preventScroll: true });
    };
    return key;
  }

  private change(changed: (marks: string[]) => string[], joins = false): void {
    if (!this.table) return;
    const { game } = this.table;
    if (!joins) this.history.push(game.marks);
    game.marks = changed(game.marks);
    // Not a job: it must not end the worker that holds the game, as a quick player's next move would.
    this.afterChange().then(
      (status) => (part("play-status").textContent = status),
      () => undefined,
    );
  }

  private undo(): void {
    const earlier = this.history.pop();
    if (earlier) this.change(() => earlier, true);
  }

  private async afterChange(): Promise<string> {
    if (!this.table) return "";
    this.flag([], "");
    this.onChange();
    part("steps").replaceChildren();
    const { wrong, missing } = await this.jobs.engine.ask("check", this.table.game);
    const isSolved = wrong.length + missing === 0;
    part("board").classList.toggle("solved", isSolved);
    return isSolved ? "Solved!" : "";
  }

  private flag(spots: number[], className: string): void {
    this.flagged = { spots, className };
    this.redraw();
  }

  /** Gives the verdict, and whether there is only more to do. */
  private async verdict(game: Game): Promise<[string, boolean]> {
    const { wrong, missing } = await this.jobs.engine.ask("check", game);
    this.flag(wrong, "wrong");
    if (wrong.length > 0) return [`${counted(wrong.length, "mistake")}, shown in red`, false];
    return missing > 0 ? [`Right so far, with ${counted(missing, "mark")} to go`, true] : ["Solved!", false];
  }

  private check(): Promise<void> {
    return this.jobs.run("Checking", async () => (this.table ? (await this.verdict(this.table.game))[0] : ""));
  }

  private hint(): Promise<void> {
    return this.jobs.run("Thinking", async () => {
      if (!this.table) return "";
      const { game } = this.table;
      const [verdict, goesOn] = await this.verdict(game);
      if (!goesOn) return verdict;
      const { steps, spots } = await this.jobs.engine.ask("hint", game);
      this.flag(spots, "hinted");
      part("steps").replaceChildren(...steps.map((step) => element("li", {}, step)));
      part("steps").scrollTop = part("steps").scrollHeight;
      return "Look at the place in yellow";
    });
  }
}
