// What the page asks of engine.cpp, and what it answers.

/** Values as `-D` takes them. */
export type Settings = Record<string, string>;

/** What tells a generated puzzle from the model that it came of. */
export interface Card {
  drawn: Settings;
  clues: string;
}

export interface Subject {
  model: string;
  parameters: Settings;
  card?: Card;
}

/** An empty size or grade leaves the choice to the model. */
export interface Order {
  /** Height and width. */
  size: number[];
  grade: string;
  count: number;
  seed: number;
}

export interface Message {
  text: string;
  hint: string;
  report: string;
  /** Line and column of its start and of its end, from 1, in code points; only in the model. */
  place?: [number, number, number, number];
}

export interface Catalogue {
  examples: Record<string, string>;
  statementWords: string[];
  reservedWords: string[];
  innerWords: string[];
}

export interface Parameter {
  name: string;
  text: string;
}

export interface Cover {
  svg: string;
  rows: string;
  cost: string;
}

export interface Made {
  card: Card;
  svg: string;
  grade: string;
}

export type Point = [number, number];

/** A cell, whose ends are both its middle, or a line, which has no corners. */
export interface Spot {
  from: Point;
  to: Point;
  corners: Point[];
}

export interface Board {
  svg: string;
  spots: Spot[];
  cellMarks: string[];
  lineMarks: string[];
}

/** Marks that are drawn and not written. An empty mark is none. */
export const shade = "■";
export const doubleLine = "═";
export const cross = "×";

interface About {
  subject: Subject;
}

/** For each kind, the request and its result. */
export interface Exchanges {
  catalogue: [object, Catalogue];
  suggest: [{ before: string; after: string }, { word: string; usage: string; help: string }[]];
  tidy: [{ model: string }, string];
  open: [About, { parameters: Parameter[]; warnings: Message[]; svg: string | null }];
  solve: [About & { number: number }, Cover | null];
  cheapest: [About, Cover | null];
  count: [About, string];
  why: [About, string];
  generate: [About & { order: Order }, Made[]];
  publish: [About & { order: Order; format: "html" | "suite" }, string];
  play: [About, Board];
  check: [About & { marks: string[] }, { wrong: number[]; missing: number }];
  hint: [About & { marks: string[] }, { steps: string[]; spots: number[] }];
}

export interface Progress {
  /** From 0 to 1, or below 0 if it is unknown. */
  share: number;
  soFar: string;
}

/** After a crash the worker is good for nothing more. */
export type Reply =
  | { result: unknown }
  | { errors: Message[]; crashed?: boolean }
  | { progress: Progress };
