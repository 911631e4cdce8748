// Turns the mouse, a finger and the keyboard into marks on a board.

import { distance, isAt, isCell, lineFrom, nextStop, otherEnd, spotAt } from "./geometry";
import { type Board, cross, type Point } from "./protocol";

export interface Paper {
  markOn(spot: number): string;
  /** `joins` makes it one step of undoing with the mark before. */
  put(spot: number, mark: string, joins?: boolean): void;
  redraw(): void;
}

// In the drawing's units, where a square is 40 wide.
const reachOfTap = 20;
const reachOfDrag = 8;
const leastDrag = 12;

const arrows = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

export class Pencil {
  cursor: Point;
  /** Cells with a choice of symbols are selected and then written in; all else is tapped through. */
  readonly writes: boolean;
  private drag?: { start: Point; last: Point; moved: boolean; mark?: string };

  constructor(
    private readonly board: Board,
    private readonly paper: Paper,
  ) {
    this.cursor = board.spots[0]?.from ?? [0, 0];
    this.writes = board.cellMarks.length > 1;
  }

  /** The cell under the cursor, or -1. */
  get cell(): number {
    return this.board.spots.findIndex((spot) => isCell(spot) && isAt(spot.from, this.cursor));
  }

  press(point: Point): void {
    this.drag = { start: point, last: point, moved: false };
  }

  move(point: Point): void {
    const { drag } = this;
    if (!drag || this.writes) return;
    drag.moved ||= distance(point, drag.start) > leastDrag;
    if (!drag.moved) return;
    // A quick pointer reports few of the places that it passes.
    const [[x, y], [dx, dy]] = [drag.last, [point[0] - drag.last[0], point[1] - drag.last[1]]];
    const steps = Math.ceil(Math.hypot(dx, dy) / 4) || 1;
    for (let step = 0; step <= steps; ++step) {
      this.dragOver([x + (dx * step) / steps, y + (dy * step) / steps]);
    }
    drag.last = point;
  }

  /** `crossing` is a tap of the other button. */
  lift(crossing: boolean): void {
    const { drag } = this;
    this.drag = undefined;
    if (!drag || drag.mark !== undefined) return;
    const spot = spotAt(this.board.spots, drag.start, reachOfTap);
    this.cursor = this.board.spots[spot]?.from ?? this.cursor;
    if (crossing) this.toggle(spot, cross);
    else if (!this.writes) this.cycle(spot);
    this.paper.redraw();
  }

  write(mark: string): void {
    this.toggle(this.cell, mark);
  }

  /** Returns whether the key means anything. */
  key({ key, shiftKey }: KeyboardEvent): boolean {
    const direction = arrows.get(key);
    if (direction) this.go(direction, shiftKey);
    else if (key === " " || key === "Enter") this.cycle(this.cell);
    else if (key === "Backspace" || key === "Delete") this.write("");
    else return this.type(key);
    return true;
  }

  private choices(spot: number): string[] {
    const found = this.board.spots[spot];
    return found && isCell(found) ? this.board.cellMarks : this.board.lineMarks;
  }

  private toggle(spot: number, mark: string): void {
    if (spot >= 0) this.paper.put(spot, this.paper.markOn(spot) === mark ? "" : mark);
  }

  private cycle(spot: number): void {
    if (spot < 0) return;
    const marks = [...this.choices(spot), cross];
    this.paper.put(spot, marks[marks.indexOf(this.paper.markOn(spot)) + 1] ?? "");
  }

  /** A drag draws or erases, as it does on its first spot. Where there are lines, it keeps to them. */
  private dragOver(point: Point): void {
    const { drag, board } = this;
    const spot = spotAt(board.spots, point, reachOfDrag);
    const found = board.spots[spot];
    if (!drag || !found || (isCell(found) && board.lineMarks.length > 0)) return;
    const joins = drag.mark !== undefined;
    const ink = this.choices(spot)[0] ?? "";
    drag.mark ??= this.paper.markOn(spot) === ink ? "" : ink;
    if (this.paper.markOn(spot) !== drag.mark) this.paper.put(spot, drag.mark, joins);
  }

  private go(direction: Point, draws: boolean): void {
    const { spots } = this.board;
    const line = draws ? lineFrom(spots, this.cursor, direction) : -1;
    const along = spots[line];
    this.cursor = along ? otherEnd(along, this.cursor) : nextStop(spots, this.cursor, direction);
    this.cycle(line);
    this.paper.redraw();
  }

  /** 1 and then 2 make 12, where that is a symbol. */
  private type(key: string): boolean {
    if (this.cell < 0 || key.length > 1) return false;
    const marks = this.board.cellMarks;
    const starting = (typed: string): string | undefined =>
      marks.find((mark) => mark === typed) ??
      marks.find((mark) => mark.toLowerCase().startsWith(typed.toLowerCase()));
    const mark = starting(this.paper.markOn(this.cell) + key) ?? starting(key);
    if (mark !== undefined) this.paper.put(this.cell, mark);
    return mark !== undefined;
  }
}
