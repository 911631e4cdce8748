// What the visitor has done, as it is kept over a reload and packed into a link.

import type { Card, Order, Settings, Subject } from "./protocol";

export const tabs = ["write", "make", "play"] as const;
export type Tab = (typeof tabs)[number];

export interface Game {
  subject: Subject;
  /** By spot. */
  marks: string[];
}

export interface Work {
  tab: Tab;
  model: string;
  parameters: Settings;
  order: Order;
  /** What the puzzles on show were made from. */
  batch?: { subject: Subject; order: Order };
  game?: Game;
  /** Models that an example or a link took the place of, the latest first. */
  drafts: string[];
}

const storageKey = "cover-playground-1";
const mostLinkBytes = 1_000_000;

export function restore(): Work | undefined {
  try {
    return (JSON.parse(localStorage.getItem(storageKey) ?? "null") as Work | null) ?? undefined;
  } catch {
    return undefined; // as where storage is turned off
  }
}

/** Returns whether the browser would keep it. */
export function store(work: Work): boolean {
  try {
    localStorage.setItem(storageKey, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/** The part of a link after its `#`, which no server sees: JSON, deflated, in URL-safe Base64. */
export async function pack(subject: Subject): Promise<string> {
  const text = new Blob([JSON.stringify(subject)]).stream();
  const packed = await new Response(text.pipeThrough(new CompressionStream("deflate"))).blob();
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(fragment: string): Promise<Subject> {
  const base64 = fragment.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > mostLinkBytes) controller.error(new RangeError());
      else controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { model, parameters, card } = fields(await new Response(stream.pipeThrough(limited)).json());
  return {
    model: text(model),
    parameters: settings(parameters),
    ...(card === undefined ? {} : { card: cardIn(card) }),
  };
}

function fields(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null) throw new TypeError();
  return value as Record<string, unknown>;
}

function text(value: unknown): string {
  if (typeof value !== "string") throw new TypeError();
  return value;
}

function settings(value: unknown): Settings {
  return Object.fromEntries(Object.entries(fields(value)).map(([name, set]) => [name, text(set)]));
}

function cardIn(value: unknown): Card {
  const { drawn, clues } = fields(value);
  return { drawn: settings(drawn), clues: text(clues) };
}
