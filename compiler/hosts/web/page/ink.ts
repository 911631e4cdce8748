// The player's marks, drawn over the puzzle's own picture.

import { isCell, middle } from "./geometry";
import { cross, doubleLine, type Point, shade, type Spot } from "./protocol";

export function shape(tag: string, attributes: Record<string, string | number>, text = ""): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** The whole of a cell or of a line. */
export function outline(spot: Spot, className: string): Element {
  return isCell(spot)
    ? shape("polygon", { points: spot.corners.join(" "), class: className })
    : shape("polyline", { points: [spot.from, spot.to].join(" "), class: className });
}

export function ring([cx, cy]: Point, r: number, className: string): Element {
  return shape("circle", { cx, cy, r, class: className });
}

export function drawn(spot: Spot, mark: string): Element[] {
  const [x, y] = middle(spot);
  if (mark === "") return [];
  if (mark === cross) return [shape("path", { d: `M${x - 3.5} ${y - 3.5}l7 7m0-7l-7 7`, class: "cross" })];
  if (mark === doubleLine) return [outline(spot, "double"), outline(spot, "gap")];
  if (!isCell(spot)) return [outline(spot, "line")];
  if (mark === shade) return [outline(spot, "shade")];
  return [shape("text", { x, y, "font-size": Math.min(23, 52 / mark.length) }, mark)];
}
