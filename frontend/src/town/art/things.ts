/** Furniture, plants and landmarks. */

import { type Art, noise, type Painter, type Point, paintOn, pick, SHADOW, tone } from "./painter";

type Draw = (p: Painter, w: number, d: number, seed: number) => void;

const WOOD = "#a9744a";
const IRON = "#44495c";
const CLOTH = ["#d9695a", "#5d8fc4", "#e2b04f", "#6aa58a", "#a27cc0"];
const PRODUCE = ["#e2553f", "#f2a33c", "#8bc34f", "#f3d34f", "#9a5ba8"];
const MIDDLE: Point = [0.5, 0.5];

function foliage(p: Painter, at: Point, radius: number, colour: string, seed: number, fruit?: string): void {
  for (const [light, spread, size, lift] of [
    [-0.22, 0.62, 0.52, 0],
    [0, 0.5, 0.46, 0.14],
    [0.2, 0.34, 0.27, 0.36],
  ]) {
    p.blob(at, radius * spread * 1.2, radius * spread, tone(colour, light), -lift * radius * 0.6, -lift * radius);
    for (let n = 0; n < 7; n++) {
      const angle = n * 0.9 + noise(seed, n) * 0.6;
      const [dx, dy] = [Math.cos(angle) * spread - lift * 0.6, Math.sin(angle) * spread * 0.8 - lift];
      p.blob(at, radius * size, radius * size * 0.88, tone(colour, light), dx * radius, dy * radius);
    }
  }
  for (let n = 0; fruit && n < radius / 2; n++)
    p.blob(at, 1.9, 1.9, fruit, (noise(seed, n, 1) - 0.5) * radius * 1.6, (noise(seed, n, 2) - 0.55) * radius * 1.3);
}

const tree =
  (colours: string[], size: number, fruit?: string): Draw =>
  (p, _w, _d, seed) => {
    const radius = size * (0.88 + 0.24 * noise(seed));
    p.blob(MIDDLE, radius * 1.05, radius / 2, SHADOW, 7, 1);
    p.line([MIDDLE, [0.5, 0.5, radius * 1.4]], "#7a5238", size / 4);
    foliage(p, [0.5, 0.5, radius * 1.75], radius, pick(colours, seed), seed, fruit);
  };

function legs(
  p: Painter,
  x: number,
  y: number,
  w: number,
  d: number,
  height: number,
  colour = tone(WOOD, -0.25),
): void {
  p.flat(x, y + 0.04, 0, w + 0.12, d, SHADOW);
  for (const [u, v] of [
    [x, y],
    [x + w, y],
    [x, y + d],
    [x + w, y + d],
  ])
    p.line(
      [
        [u, v],
        [u, v, height],
      ],
      colour,
      2.4,
    );
}

const seat =
  (colour: string | null, width: number): Draw =>
  (p, _w, _d, seed) => {
    const [x, shade] = [0.5 - width / 2, colour ?? pick(CLOTH, seed)];
    legs(p, x + 0.05, 0.3, width - 0.1, 0.4, 8, colour ? IRON : WOOD);
    p.box(x, 0.22, 8, width, colour ? 0.06 : 0.16, 15, shade);
    p.box(x, 0.3, colour ? 8 : 3, width, 0.46, colour ? 3 : 9, shade);
    if (!colour) for (const u of [x - 0.04, x + width - 0.1]) p.box(u, 0.3, 11, 0.14, 0.46, 5, tone(shade, -0.08));
  };

const stall: Draw = (p, w, d, seed) => {
  const colour = pick(["#e2705a", "#4f9fae"], seed);
  legs(p, 0.15, 0.2, w - 0.3, d - 0.4, 44);
  p.box(0.1, d - 0.95, 0, w - 0.2, 0.8, 13, WOOD);
  for (let n = 0; n < w * 2 - 1; n++) {
    p.box(0.22 + n * 0.52, d - 0.85, 13, 0.46, 0.62, 3, "#d8b27a");
    for (let k = 0; k < 6; k++)
      p.blob(
        [0.34 + n * 0.52 + (k % 2) * 0.2, d - 0.72 + (k >> 1) * 0.18, 18],
        3.4,
        3.2,
        tone(PRODUCE[(n + seed) % 5], (k % 3) * 0.1),
      );
  }
  for (let n = 0; n < w * 3; n++) {
    const [a, b, stripe, front] = [n / 3, (n + 1) / 3, n % 2 ? "#fff3dd" : colour, d - 0.45];
    p.face(
      [
        [a, 0, 56],
        [b, 0, 56],
        [b, front, 45],
        [a, front, 45],
      ],
      stripe,
    );
    p.face(
      [
        [a, front, 45],
        [b, front, 45],
        [b, front, 41],
        [(a + b) / 2, front, 38],
        [a, front, 41],
      ],
      tone(stripe, -0.12),
    );
  }
};

export const THINGS: Record<string, Draw> = {
  tree: tree(["#58a352", "#6cb04e", "#4b9a5e"], 30),
  blossom: tree(["#f2a5c0", "#f6b9cd"], 27, "#fff1f4"),
  "lemon-tree": tree(["#4f9a52"], 15, "#f8dd45"),
  pine: (p) => {
    p.blob(MIDDLE, 22, 11, SHADOW, 6, 1);
    p.line([MIDDLE, [0.5, 0.5, 20]], "#6d4a34", 6);
    for (let n = 0; n < 4; n++) {
      const [r, z] = [0.42 - n * 0.08, 16 + n * 16];
      p.face(
        [
          [0.5 - r, 0.5 + r, z],
          [0.7, 0.7, z - 1],
          [0.5, 0.5, z + 30],
        ],
        tone("#3f8a63", n * 0.06),
      );
      p.face(
        [
          [0.5 + r, 0.5 - r, z],
          [0.7, 0.7, z - 1],
          [0.5, 0.5, z + 30],
        ],
        tone("#3f8a63", n * 0.04 - 0.24),
      );
    }
  },
  bush: (p, _w, _d, seed) => {
    p.blob(MIDDLE, 18, 8, SHADOW, 3);
    foliage(p, [0.5, 0.5, 9], 15, "#5da656", seed, pick(["#fff3dd", "#f08aa5"], seed));
  },
  planter: (p, _w, _d, seed) => {
    p.blob(MIDDLE, 13, 6, SHADOW, 3);
    p.drum(MIDDLE, 9, 10, "#cf7b54", "#6b4832");
    foliage(p, [0.5, 0.5, 18], 11, "#62ab58", seed, pick(["#f07a92", "#ffd75e", "#c9a7ee"], seed));
  },
  bench: seat("#c08a55", 0.9),
  chair: seat("#b57d4e", 0.45),
  armchair: seat(null, 0.7),
  table: (p) => {
    p.blob(MIDDLE, 16, 8, SHADOW, 2);
    p.drum(MIDDLE, 3, 13, IRON);
    p.drum([0.5, 0.5, 13], 17, 3, "#e9dcc3", "#fff7e6");
    p.drum([0.42, 0.56, 17], 3, 4, "#5d8fc4", "#5a3a28");
    p.blob([0.66, 0.42, 17], 5, 2.5, "#e2b04f");
  },
  workbench: (p, w, d, seed) => {
    legs(p, 0.15, 0.2, w - 0.3, d - 0.4, 14);
    p.box(0.08, 0.12, 14, w - 0.16, d - 0.24, 3, WOOD);
    p.box(0.25, 0.3, 17, 0.3, 0.22, 3, pick(CLOTH, seed));
    p.drum([0.72, 0.55, 17], 3.5, 6, "#cf7b54");
  },
  counter: (p, w, d) => {
    p.box(0.05, 0.15, 0, w - 0.1, d - 0.3, 18, "#5f9a94");
    p.box(0, 0.1, 18, w, d - 0.2, 3, "#e9d3a8");
    for (let n = 0; n < w; n++)
      p.drum([n + 0.5, 0.5, 21], 6 - (n % 2) * 2, 5 + (n % 2) * 5, ["#f0b5a0", "#c9804f", "#fff3dd"][n % 3]);
  },
  stove: (p) => {
    p.box(0.12, 0.12, 0, 0.76, 0.72, 20, "#596078");
    p.south(0.28, 0.72, 0.85, 4, 13, "#f39a4a");
    p.drum([0.5, 0.5, 21], 7, 7, "#c9804f");
  },
  cabinet: (p, w, d) => {
    p.box(0.12, 0.2, 0, w - 0.24, d - 0.4, 30, "#e6ecea");
    p.line(
      [
        [0.25, d - 0.2, 12],
        [0.25, d - 0.2, 22],
      ],
      IRON,
      1.5,
    );
  },
  basin: (p) => {
    p.box(0.2, 0.2, 0, 0.6, 0.6, 12, "#eef2f0");
    p.blob([0.5, 0.5, 12], 9, 4.5, "#9fd3e0");
  },
  bookshelf: (p, w, _d, seed) => {
    p.box(0.05, 0.1, 0, w - 0.1, 0.4, 40, "#8a5a3c");
    for (const z of [3, 15, 27]) {
      p.south(0.12, w - 0.12, 0.5, z, z + 10, "#4b3328");
      for (let u = 0.15; u < w - 0.22; u += 0.12)
        p.south(u, u + 0.08, 0.5, z, z + 6 + 3 * noise(u * 99, z), pick(CLOTH, u * 99, z, seed));
    }
  },
  bed: (p, w, d, seed) => {
    p.box(0.06, 0.04, 0, w - 0.12, 0.1, 22, WOOD);
    p.box(0.06, 0.14, 2, w - 0.12, d - 0.22, 6, WOOD);
    p.box(0.09, 0.14, 8, w - 0.18, d - 0.26, 4, "#f6eedd");
    p.box(0.2, 0.2, 12, w - 0.4, 0.26, 3, "#fffaf0");
    p.box(0.07, 0.55, 7, w - 0.14, d - 0.64, 7, pick(CLOTH, seed));
  },
  piano: (p) => {
    p.box(0.02, 0.1, 0, 0.96, 0.4, 30, "#5b3a34");
    p.box(0.02, 0.5, 13, 0.96, 0.22, 3, "#5b3a34", "#fffaf0");
    for (let u = 0.12; u < 0.92; u += 0.12)
      p.line(
        [
          [u, 0.51, 16],
          [u, 0.62, 16],
        ],
        "#2b2b3d",
        1.3,
      );
  },
  easel: (p) => {
    for (const foot of [
      [0.25, 0.65],
      [0.75, 0.65],
      [0.5, 0.25],
    ] as Point[])
      p.line([foot, [0.5, 0.5, 42]], WOOD, 2.2);
    p.south(0.15, 0.85, 0.62, 15, 37, "#fffaf0");
    p.south(0.21, 0.79, 0.62, 17, 25, "#6dbbd0");
    p.line(
      [
        [0.5, 0.62, 20],
        [0.48, 0.62, 28],
        [0.55, 0.62, 33],
        [0.63, 0.62, 33],
      ],
      "#7d8aa5",
      2,
    );
  },
  crate: (p, _w, _d, seed) => {
    p.flat(0.25, 0.2, 0, 0.7, 0.65, SHADOW);
    p.box(0.2, 0.2, 0, 0.6, 0.6, 15, "#cf9f63", "#7b5738");
    for (let k = 0; k < 9; k++)
      p.blob(
        [0.32 + (k % 3) * 0.18, 0.32 + Math.floor(k / 3) * 0.18, 17],
        4,
        3.6,
        tone(pick(PRODUCE, seed), (k % 2) * 0.15),
      );
  },
  lamp: (p) => {
    p.blob(MIDDLE, 8, 4, SHADOW, 3);
    p.drum(MIDDLE, 4, 5, IRON);
    p.line([MIDDLE, [0.5, 0.5, 46]], IRON, 2.6);
    p.box(0.41, 0.41, 44, 0.18, 0.18, 10, "#ffe9a8");
    p.box(0.37, 0.37, 54, 0.26, 0.26, 2, IRON);
  },
  signpost: (p) => {
    for (const u of [0.2, 0.8])
      p.line(
        [
          [u, 0.5],
          [u, 0.5, 32],
        ],
        "#7a5238",
        3,
      );
    p.box(0.12, 0.48, 14, 0.76, 0.06, 19, WOOD);
    for (const [u, z] of [
      [0.2, 18],
      [0.42, 21],
      [0.64, 17],
    ])
      p.south(u, u + 0.16, 0.55, z, z + 9, "#fff7e6");
  },
  mailbox: (p) => {
    p.drum(MIDDLE, 7, 22, "#d9574a");
    p.blob([0.5, 0.5, 13], 4, 1, IRON);
  },
  fountain: (p, w, d) => {
    const [x, y, radius] = [w / 2, d / 2, 21 * Math.min(w, d)];
    p.blob([x, y], radius + 5, radius / 2 + 3, SHADOW, 4, 1);
    p.drum([x, y], radius, 11, "#d9d3c6");
    p.blob([x, y, 11], radius - 6, radius / 2 - 3.5, "#5cc3d4");
    p.blob([x, y, 11], radius - 16, radius / 2 - 8, "#8adbe2");
    p.drum([x, y, 10], 6, 20, "#d9d3c6");
    p.drum([x, y, 30], 17, 4, "#d9d3c6", "#7fd4de");
    for (const side of [-1, 1])
      p.line(
        [
          [x, y, 34],
          [x, y, 53],
          [x + side * 0.1, y - side * 0.1, 54],
          [x + side * 0.26, y - side * 0.26, 38],
          [x + side * 0.33, y - side * 0.33, 14],
        ],
        "#e6fbffcc",
        2,
      );
  },
  stall,
  pavilion: stall,
  boat: (p, _w, d) => {
    const hull = (inset: number, z: number): Point[] => [
      [0.2 + inset, 0.2 + inset, z],
      [0.8 - inset, 0.2 + inset, z],
      [0.88 - inset, d * 0.6, z],
      [0.5, d - inset * 2, z],
      [0.12 + inset, d * 0.6, z],
    ];
    for (let z = 0; z < 8; z++) p.face(hull(0, z), z < 6 ? "#c2574a" : "#fff3dd");
    p.face(hull(0.08, 7), "#96694a");
    p.flat(0.2, d * 0.4, 7, 0.6, 0.18, "#d8b27a");
  },
};

// Imported towns name their furniture freely. The first pattern that fits chooses the drawing.
const LOOKALIKES: [RegExp, string][] = [
  [/^behind/, ""],
  [/shelf/, "bookshelf"],
  [/counter/, "counter"],
  [/sofa/, "armchair"],
  [/seating/, "table"],
  [/chair/, "chair"],
  [/sink|shower|toilet/, "basin"],
  [/closet|refrigerator|blackboard/, "cabinet"],
  [/cooking|toaster/, "stove"],
  [/garden/, "planter"],
  [/desk|table|computer|podium|console/, "workbench"],
  [/harp|guitar|microphone/, "easel"],
  [/./, "crate"],
];
const STRETCHES = [
  "basin",
  "easel",
  "counter",
  "bookshelf",
  "bed",
  "fountain",
  "stall",
  "pavilion",
  "boat",
  "workbench",
  "cabinet",
];

export function thingArt(kind: string, width: number, depth: number, seed: number): Art {
  const name = Object.hasOwn(THINGS, kind) ? kind : (LOOKALIKES.find(([pattern]) => pattern.test(kind))?.[1] ?? "");
  return paintOn(width, depth, 100, (p) => {
    const count = STRETCHES.includes(name) ? 1 : width * depth;
    for (let n = 0; name && n < count; n++) {
      const [x, y] = [n % width, Math.floor(n / width)];
      p.c.save();
      p.c.translate((x - y) * 32, (x + y) * 16);
      THINGS[name](p, width, depth, seed + n);
      p.c.restore();
    }
  });
}

/** Growth runs from 0, sown, to 3, ripe. */
export function cropArt(growth: number): Art {
  return paintOn(1, 1, 24, (p) => {
    p.flat(0.06, 0.06, 0, 0.88, 0.88, growth ? "#573a2b" : "#8d6346");
    for (const at of [
      [0.3, 0.3],
      [0.72, 0.3],
      [0.3, 0.72],
      [0.72, 0.72],
    ] as Point[]) {
      if (growth === 3) p.blob(at, 5, 4.4, "#ee8438", 0, -2);
      for (const side of [-1, 0, 1])
        p.blob(
          at,
          1.2 + growth * 0.6,
          1.8 + growth * 1.2,
          side ? "#5fb04f" : "#8ed264",
          side * (1.5 + growth * 0.7),
          -2 - growth * 2.6 + Math.abs(side),
        );
    }
  });
}
