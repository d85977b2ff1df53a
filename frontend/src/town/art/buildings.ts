/** Buildings from outside, their lit windows, and their cutaway walls. */

import { type Art, noise, type Painter, type Point, paintOn, SHADOW, tone } from "./painter";

interface Style {
  wall: string;
  roof: string;
  trim: string;
  awning?: string;
  beams?: boolean;
  glass?: boolean;
}
export interface Plan {
  style: string;
  width: number;
  depth: number;
  doors: [number, number][];
}

export const STYLES: Record<string, Style> = {
  cafe: { wall: "#fbebc8", roof: "#cf6a4c", trim: "#3f8580", awning: "#3f9a92" },
  shop: { wall: "#a9c6d8", roof: "#56648c", trim: "#fff3dd", awning: "#e8b040" },
  house: { wall: "#f7efdc", roof: "#6f9a72", trim: "#8a5a3c", beams: true },
  studio: { wall: "#f3c9b5", roof: "#8a6a9c", trim: "#fff7e6" },
  cottage: { wall: "#ded6c6", roof: "#d9b064", trim: "#5577a8", beams: true },
  glasshouse: { wall: "#b8e6dc", roof: "#a5ddd6", trim: "#fbfff8", glass: true },
};
export const WALL = 48;
const TALL = 110;

const styleOf = (plan: Plan) => (Object.hasOwn(STYLES, plan.style) ? STYLES[plan.style] : STYLES.house);
const scaleOf = (plan: Plan) => Math.min(2, 40 / (plan.width + plan.depth));

/** Draws on one stretch of wall: `from` and `to` run along a tile of it, from 0 to 1. */
type Panel = (from: number, to: number, bottom: number, top: number, colour: string) => void;

function eachBay(
  p: Painter,
  plan: Plan,
  draw: (panel: Panel, kind: "door" | "window" | "plain", light: number) => void,
): void {
  const { width, depth, doors } = plan;
  const kind = (x: number, y: number, n: number) =>
    doors.some((door) => door[0] === x && door[1] === y) ? "door" : n % 2 ? "window" : "plain";
  for (let x = 0; x < width; x++)
    draw((a, b, z0, z1, c) => p.south(x + a, x + b, depth, z0, z1, c), kind(x, depth - 1, x), 0);
  for (let y = 0; y < depth; y++)
    draw((a, b, z0, z1, c) => p.east(y + a, y + b, width, z0, z1, c), kind(width - 1, y, y), -0.2);
}

export function exteriorArt(plan: Plan): Art {
  const { width: w, depth: d } = plan;
  const style = styleOf(plan);
  return paintOn(
    w + 0.6,
    d,
    TALL,
    (p) => {
      p.face(
        [
          [w, 0],
          [w + 0.9, 0.1],
          [w + 0.9, d + 0.15],
          [0.2, d + 0.15],
          [0, d],
        ],
        SHADOW,
      );
      p.box(0, 0, 0, w, d, WALL, style.wall);
      eachBay(p, plan, (panel, kind, light) => {
        const trim = tone(style.trim, light);
        panel(0, 1, 0, 7, tone("#aaa297", light));
        if (style.beams || style.glass) {
          for (const u of style.glass ? [0, 0.48, 0.96] : [0, 0.96]) panel(u, u + 0.04, 7, WALL, trim);
          panel(0, 1, style.glass ? 26 : 40, style.glass ? 27 : 42, trim);
        }
        if (kind === "door") {
          panel(0.12, 0.88, 0, 36, trim);
          panel(0.2, 0.8, 0, 33, tone("#9b5b3c", light));
          panel(0.32, 0.68, 19, 29, tone("#bfe6f0", light));
          panel(0.68, 0.73, 13, 15, "#f6d370");
        } else if (kind === "window" && !style.glass) {
          panel(0.08, 0.92, 15, 35, trim);
          for (const u of [0.15, 0.53])
            for (const z of [17, 26]) panel(u, u + 0.32, z, z + 7, tone("#9fd4e8", light + (z - 17) / 40));
          panel(0.05, 0.95, 10, 14, tone("#8a5a3c", light));
          for (let n = 0; n < 6; n++)
            panel(0.08 + n * 0.14, 0.19 + n * 0.14, 14, 16.5 + (n % 2), n % 2 ? "#f07a92" : "#5da656");
        }
      });
      roof(p, plan, style);
      if (style.awning) awning(p, plan, style.awning);
    },
    scaleOf(plan),
  );
}

function roof(p: Painter, { width: w, depth: d }: Plan, style: Style): void {
  const rise = Math.min(62, 9.5 * d);
  const on = (x: number, down: number, side = 1): Point => [
    x,
    d / 2 + side * down * (d / 2 + 0.2),
    WALL + rise - down * (rise + 2),
  ];
  const [left, right] = [-0.2, w + 0.2];
  p.face([on(left, 0), on(right, 0), on(right, 1, -1), on(left, 1, -1)], tone(style.roof, -0.16));
  p.face(
    [
      [w, 0, WALL],
      [w, d, WALL],
      [w, d / 2, WALL + rise],
    ],
    tone(style.wall, -0.26),
  );
  p.blob([w, d / 2, WALL + rise * 0.38], 7, 9, tone(style.trim, -0.2));
  p.blob([w, d / 2, WALL + rise * 0.38], 5, 7, "#7faec8");
  p.face([on(left, 0), on(right, 0), on(right, 1), on(left, 1)], tone(style.roof, -0.12));
  const [rows, columns] = style.glass ? [3, w * 2] : [Math.round(d * 1.5), w * 3];
  for (let row = 0; row < rows; row++) {
    for (let n = 0; n <= columns; n++) {
      const edge = (k: number) =>
        Math.min(right, Math.max(left, left + ((k - (style.glass ? 0 : (row % 2) / 2)) * (right - left)) / columns));
      const [a, b, top, bottom] = [edge(n), edge(n + 1), row / rows, (row + 0.84) / rows];
      const corners = [
        on(a, top),
        on(b, top),
        on(b, style.glass ? (row + 1) / rows : bottom),
        on(a, style.glass ? (row + 1) / rows : bottom),
      ];
      p.face(corners, tone(style.roof, noise(row, n) * (style.glass ? 0.5 : 0.15) + 0.1 * (1 - top)));
      if (style.glass) p.line([...corners, corners[0]], style.trim, 1.6);
    }
  }
  p.line([on(right, 1), on(right, 0), on(right, 1, -1)], style.glass ? style.trim : tone(style.roof, -0.36), 3.5);
  p.line([on(left, 0), on(right, 0)], style.glass ? style.trim : tone(style.roof, 0.32), 3.5);
  if (style.glass) return;
  p.box(w * 0.22, d / 2 + 0.25, WALL + rise - 14, 0.5, 0.5, 28, "#b9765c");
  p.box(w * 0.22 - 0.05, d / 2 + 0.2, WALL + rise + 14, 0.6, 0.6, 4, "#d9d3c6", "#4b4452");
}

function awning(p: Painter, { width, depth }: Plan, colour: string): void {
  for (let n = 1; n < width * 3 - 1; n++) {
    const [a, b, stripe, front] = [n / 3, (n + 1) / 3, n % 2 ? colour : "#fff7e6", depth + 0.42];
    p.face(
      [
        [a, depth + 0.1, 44],
        [b, depth + 0.1, 44],
        [b, front, 42],
        [a, front, 42],
      ],
      stripe,
    );
    p.face(
      [
        [a, front, 42],
        [b, front, 42],
        [b, front, 39],
        [(a + b) / 2, front, 36],
        [a, front, 39],
      ],
      tone(stripe, -0.12),
    );
  }
}

export function windowLightArt(plan: Plan): Art {
  return paintOn(
    plan.width,
    plan.depth,
    WALL,
    (p) => {
      p.c.shadowColor = "#ffa63d";
      p.c.shadowBlur = 14;
      eachBay(p, plan, (panel, kind) => {
        if (kind === "door") panel(0.32, 0.68, 19, 29, "#e8a23a");
        if (kind === "window")
          for (const u of [0.15, 0.53]) for (const z of [17, 26]) panel(u, u + 0.32, z, z + 7, "#e8a23a");
      });
    },
    scaleOf(plan) / 2,
  );
}

/** The far walls stand whole. The near ones are cut down to the skirting, with a gap for the door. */
export function cutawayArt(plan: Plan): Art {
  const { width: w, depth: d } = plan;
  const style = styleOf(plan);
  return paintOn(
    w,
    d,
    WALL + 8,
    (p) => {
      p.flat(w / 2 - 1.2, d / 2 - 0.9, 0, 2.4, 1.8, tone(style.roof, -0.05));
      p.flat(w / 2 - 1.02, d / 2 - 0.72, 0, 2.04, 1.44, tone(style.roof, 0.35));
      p.flat(w / 2 - 0.8, d / 2 - 0.5, 0, 1.6, 1, tone(style.roof, 0.08));
      p.box(-0.14, -0.14, 0, 0.14, d + 0.14, WALL, style.wall, style.trim);
      p.box(0, -0.14, 0, w, 0.14, WALL, style.wall, style.trim);
      p.east(0, d, 0, 0, 15, tone(style.roof, -0.12));
      p.south(0, w, 0, 0, 15, tone(style.roof, 0.16));
      for (let n = 1; n < Math.max(w, d) - 1; n += 2) {
        for (const [inset, colour] of [
          [0, style.trim],
          [0.08, "#bfe6f0"],
        ] as const) {
          if (n < w - 1) p.south(n + 0.1 + inset, n + 0.9 - inset, 0, 22 + inset * 25, 41 - inset * 25, colour);
          if (n < d - 1)
            p.east(n + 0.1 + inset, n + 0.9 - inset, 0, 22 + inset * 25, 41 - inset * 25, tone(colour, -0.15));
        }
      }
      eachBay(p, plan, (panel, kind, light) => {
        if (kind !== "door") panel(0, 1, 0, 5, tone(style.wall, light - 0.15));
        if (kind !== "door") panel(0, 1, 5, 7, style.trim);
      });
    },
    scaleOf(plan),
  );
}
