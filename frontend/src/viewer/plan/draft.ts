/** Turns the clicks for a new label into its shape. */

import type { Pick as Hit, Label, ShownRegion, ShownStorey } from "../../generated/plan";

export interface Draft {
  name: string;
  clicks: Pick<Hit, "point" | "storey" | "box">[];
  margin: number;
  low: number | null;
  high: number | null;
}
export type Shape = Pick<ShownRegion, "outline" | "heights">;

export const NO_DRAFT: Draft = { name: "", clicks: [], margin: 0.25, low: null, high: null };
// A thing's box stops this far above the floor, or the floor round it would count as the thing.
const OFF_THE_FLOOR_M = 0.03;
const [HIGHEST_ROOM_M, FURNITURE_MARGIN_M] = [3, 0.01];

const mm = (metres: number) => +metres.toFixed(3) + 0;

function boxOf(points: number[][], margin: number): number[][] {
  const along = (axis: number) => points.map((point) => point[axis]);
  return [
    [0, 1, 2].map((axis) => Math.min(...along(axis)) - margin),
    [0, 1, 2].map((axis) => Math.max(...along(axis)) + margin),
  ];
}

export const rectangle = ([[west, south], [east, north]]: number[][]) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
];

/** Whether the draft is one click on a piece of furniture that the scene knows, whose own box it then takes. */
export const isFurniture = ({ clicks }: Draft) => clicks.length === 1 && !!clicks[0].box;

export function shapeOf(kind: ShownRegion["kind"], draft: Draft, storeys: ShownStorey[]): Shape | null {
  const [points, [first]] = [draft.clicks.map(({ point }) => point), draft.clicks];
  if (points.length < (kind === "room" ? 2 : 1)) return null;
  const { elevation, top } = storeys[first.storey] ?? storeys[0];
  let [outline, low, high]: [number[][], number, number] = [
    points,
    elevation,
    Math.min(top, elevation + HIGHEST_ROOM_M),
  ];
  if (kind === "thing") {
    const box = first.box && isFurniture(draft) ? boxOf(first.box, FURNITURE_MARGIN_M) : boxOf(points, draft.margin);
    const isRaised = points.some(([, , z]) => z > elevation + OFF_THE_FLOOR_M);
    [outline, low, high] = [
      rectangle(box),
      Math.max(box[0][2], isRaised ? elevation + OFF_THE_FLOOR_M : -Infinity),
      box[1][2],
    ];
  } else if (points.length === 2) outline = rectangle(boxOf(points, 0));
  return { outline: outline.map(([x, y]) => [mm(x), mm(y)]), heights: [mm(draft.low ?? low), mm(draft.high ?? high)] };
}

export function labelOf(kind: ShownRegion["kind"], name: string, { outline, heights }: Shape): Label {
  if (kind === "room") return { name, outline, heights, box: null };
  const box: Label["box"] = [
    [...outline[0], heights[0]],
    [...outline[2], heights[1]],
  ];
  return { name, box, outline: null, heights: null };
}
