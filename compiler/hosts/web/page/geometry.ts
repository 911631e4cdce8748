// Which spot of a board a pointer or an arrow key means.

import type { Point, Spot } from "./protocol";

export function isCell(spot: Spot): boolean {
  return spot.corners.length > 0;
}

export function middle({ from, to }: Spot): Point {
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Ends that should meet may differ by rounding. */
export function isAt(a: Point, b: Point): boolean {
  return distance(a, b) < 1;
}

/** The place of the member with the least finite score, or -1. */
function best<Member>(members: Member[], score: (member: Member) => number): number {
  const scores = members.map(score);
  const least = scores.reduce((a, b) => Math.min(a, b), Infinity);
  return least < Infinity ? scores.indexOf(least) : -1;
}

function distanceTo(spot: Spot, point: Point): number {
  const { from, to } = spot;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = ((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy || 1);
  // The ends are left out, since several lines share them.
  const share = Math.min(Math.max(along, 0.25), 0.75);
  return distance(point, [from[0] + share * dx, from[1] + share * dy]);
}

function encloses(corners: Point[], [x, y]: Point): boolean {
  return corners.every(([ax, ay], side) => {
    const [bx, by] = corners[(side + 1) % corners.length] ?? [ax, ay];
    return (bx - ax) * (y - ay) >= (by - ay) * (x - ax);
  });
}

/** The nearest of the cells that hold the point, and of the lines within `reach` of it. */
export function spotAt(spots: Spot[], point: Point, reach: number): number {
  return best(spots, (spot) => {
    const away = distanceTo(spot, point);
    return (isCell(spot) ? encloses(spot.corners, point) : away <= reach) ? away : Infinity;
  });
}

/** Straight ahead is better than near. */
function effort(from: Point, to: Point, [dx, dy]: Point): number {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const ahead = x * dx + y * dy;
  return ahead > 1 ? ahead + 10 * Math.abs(x * dy - y * dx) : Infinity;
}

/** The cursor stands in the middles of cells and at the ends of lines. */
export function nextStop(spots: Spot[], cursor: Point, direction: Point): Point {
  const stops = spots.flatMap((spot) => [spot.from, spot.to]);
  return stops[best(stops, (stop) => effort(cursor, stop, direction))] ?? cursor;
}

export function otherEnd(spot: Spot, end: Point): Point {
  return isAt(spot.from, end) ? spot.to : spot.from;
}

export function lineFrom(spots: Spot[], cursor: Point, direction: Point): number {
  return best(spots, (spot) =>
    isAt(spot.from, cursor) || isAt(spot.to, cursor) ? effort(cursor, otherEnd(spot, cursor), direction) : Infinity,
  );
}
