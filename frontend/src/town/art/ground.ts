/** The ground, a square of tiles at a time. */

import { type Art, mix, noise, type Painter, type Point, paintOn, pick, tone } from "./painter";

export const GROUND: Record<string, [name: string, colour: string]> = {
  ".": ["Grass", "#8cc063"],
  ",": ["Meadow", "#9bc96a"],
  "=": ["Path", "#e6d0a1"],
  c: ["Cobbles", "#bdb7ad"],
  t: ["Terracotta", "#d9906a"],
  b: ["Boards", "#b98a5a"],
  s: ["Soil", "#7d563c"],
  d: ["Sand", "#efdfae"],
  _: ["Floor", "#d9ae78"],
  "~": ["Water", "#58b4cc"],
  "#": ["Wall", "#e9dcc3"],
};
const FLOWERS = ["#fff7e6", "#ffd75e", "#f49ab5", "#c9a7ee"];
const CLIFF = 30;

export interface Land {
  ground(x: number, y: number): string;
  roomAt(x: number, y: number): unknown;
}

export function groundArt(land: Land, left: number, top: number, size: number): Art {
  const tiles: [number, number][] = [];
  for (let y = top; y < top + size; y++)
    for (let x = left; x < left + size; x++) if (land.ground(x, y)) tiles.push([x, y]);
  return paintOn(
    size + 1,
    size + 1,
    44,
    (p) => {
      p.c.translate(-(left - top) * 32, -(left + top) * 16);
      for (const pass of [cliff, base, detail, wall]) for (const [x, y] of tiles) pass(p, land, x, y);
    },
    1.5,
  );
}

function kindAt(land: Land, x: number, y: number): string {
  const kind = land.ground(x, y);
  return land.roomAt(x, y) && kind !== "#" ? "_" : kind;
}

function cliff(p: Painter, land: Land, x: number, y: number): void {
  for (const [from, to, colour] of [
    [-CLIFF, -17, "#77563f"],
    [-17, -5, "#96704d"],
    [-5, 0, "#6fa04f"],
  ] as const) {
    if (!land.ground(x, y + 1)) p.south(x, x + 1, y + 1, from, to, colour);
    if (!land.ground(x + 1, y)) p.east(y, y + 1, x + 1, from, to, tone(colour, -0.22));
  }
}

function base(p: Painter, land: Land, x: number, y: number): void {
  const kind = kindAt(land, x, y);
  const drift = (Math.sin(x * 0.47 + Math.sin(y * 0.31) * 2) + Math.cos(y * 0.53 + x * 0.17)) / 2;
  const isGreen = ".,#".includes(kind);
  const colour = isGreen
    ? mix(GROUND[kind === "," ? "," : "."][1], drift > 0 ? "#b3d470" : "#6fb063", Math.abs(drift) * 0.4)
    : GROUND[kind][1];
  p.flat(x, y, 0, 1, 1, tone(colour, (noise(x, y) - 0.5) * (kind === "~" ? 0.02 : 0.035)));
}

function detail(p: Painter, land: Land, x: number, y: number): void {
  const kind = kindAt(land, x, y);
  const colour = GROUND[kind][1];
  const spot = (n: number): Point => [x + 0.1 + 0.8 * noise(x, y, n), y + 0.1 + 0.8 * noise(y, x, n + 50)];
  const times = (count: number, draw: (n: number) => void) => {
    for (let n = 0; n < count; n++) draw(n);
  };
  if (kind === "." || kind === ",") {
    times(3, (n) => {
      const [u, v] = spot(n);
      p.line(
        [
          [u - 0.05, v + 0.02, 3.5],
          [u, v],
          [u + 0.04, v - 0.03, 4.5],
        ],
        n ? "#6ea84f" : "#b4dc80",
        1.1,
      );
    });
    times(kind === "," ? 4 : Number(noise(x, y, 9) > 0.88), (n) => {
      p.blob(spot(n + 7), 2, 1.6, pick(FLOWERS, x >> 1, y >> 1, n >> 1), 0, -2);
      p.blob(spot(n + 7), 0.7, 0.6, "#e9a23b", 0, -2);
    });
  } else if (kind === "=" || kind === "d") {
    times(4, (n) => p.blob(spot(n), 1 + 1.8 * noise(x, n, y), 1, tone(colour, n % 2 ? -0.1 : 0.35)));
  } else if (kind === "c" || kind === "t") {
    const across = kind === "c" ? 3 : 2;
    times(across * across, (n) => {
      const shade = tone(colour, 0.1 + noise(x, y, n) * 0.28);
      p.flat(
        x + ((n % across) + 0.08) / across,
        y + (Math.floor(n / across) + 0.08) / across,
        0,
        0.84 / across,
        0.84 / across,
        shade,
      );
    });
  } else if (kind === "b" || kind === "_") {
    times(4, (n) => p.flat(x + 0.01, y + n / 4 + 0.02, 0, 0.98, 0.2, tone(colour, 0.05 + noise(x, y, n) * 0.17)));
  } else if (kind === "s") {
    times(3, (n) =>
      p.line(
        [
          [x + 0.03, y + 0.2 + n * 0.3],
          [x + 0.97, y + 0.2 + n * 0.3],
        ],
        "#96694a",
        2.5,
      ),
    );
  } else if (kind === "~") {
    water(p, land, x, y);
  }
  if ("=dcts".includes(kind)) verge(p, land, x, y);
}

function water(p: Painter, land: Land, x: number, y: number): void {
  const bank = (kind: string) => (kind === "b" ? "#7b5738" : "#c9b47e");
  const [north, west] = [land.ground(x, y - 1), land.ground(x - 1, y)];
  if (north !== "~") {
    p.flat(x, y, 0, 1, 0.45, "#3f97b555");
    p.face(
      [
        [x, y],
        [x + 1, y],
        [x + 1, y + 0.16],
        [x, y + 0.16],
      ],
      bank(north),
    );
  }
  if (west !== "~") {
    p.flat(x, y, 0, 0.45, 1, "#3f97b555");
    p.flat(x, y, 0, 0.16, 1, tone(bank(west), -0.18));
  }
  if (land.ground(x, y + 1) !== "~") p.flat(x, y + 0.88, 0, 1, 0.12, "#d8f3f0aa");
  if (land.ground(x + 1, y) !== "~") p.flat(x + 0.88, y, 0, 0.12, 1, "#d8f3f0aa");
  if (noise(x, y, 3) > 0.84) {
    p.blob([x + 0.55, y + 0.55], 7, 3.6, "#5aa564");
    p.blob([x + 0.55, y + 0.55], 2.4, 2, "#fbd0de", 2, -2);
  }
}

/** Grass creeps over a path's edge, which hides the grid. */
function verge(p: Painter, land: Land, x: number, y: number): void {
  for (const [dx, dy] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    if (![".", ","].includes(kindAt(land, x + dx, y + dy))) continue;
    for (let n = 0.1; n < 1; n += 0.2) {
      const size = 2.5 + 3.5 * noise(x * 9 + n * 10, y, dx, dy);
      p.blob([x + (dx ? (dx + 1) / 2 : n), y + (dy ? (dy + 1) / 2 : n)], size, size / 2, "#8cc063");
    }
  }
}

/** Imported maps mark only what cannot be crossed. Beside a room that is a wall, and elsewhere a hedge. */
function wall(p: Painter, land: Land, x: number, y: number): void {
  if (land.ground(x, y) !== "#") return;
  const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => kindAt(land, x + dx, y + dy)));
  const isWalledIn = around.every((kind) => kind === "#");
  const isNearRoom = [-2, 0, 2].some((dx) => [-2, 0, 2].some((dy) => land.ground(x + dx, y + dy) === "_"));
  if (around.includes("_") || land.roomAt(x, y) || (isWalledIn && isNearRoom)) {
    const stone = pick(["#c9977a", "#9fb3c8", "#b5bd94", "#c7a3b5"], x >> 4, y >> 4);
    p.box(x, y, 0, 1, 1, 15, stone, tone("#f4ead6", noise(x, y) * 0.3));
    if (land.ground(x, y + 1) !== "#") p.south(x, x + 1, y + 1, 11, 15, "#dccdb0");
    if (land.ground(x + 1, y) !== "#") p.east(y, y + 1, x + 1, 11, 15, "#b9ab96");
    return;
  }
  const green = pick(["#4f9457", "#5ba05a", "#468a5c"], x, y);
  p.blob([x + 0.5, y + 0.5], 24, 15, tone(green, -0.15), 0, -6);
  p.blob([x + 0.5, y + 0.5], 18, 12, green, -3, -12);
  p.blob([x + 0.5, y + 0.5], 9, 5, tone(green, 0.2), -7, -17);
}
