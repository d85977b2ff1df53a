/** People. Each looks as their id decides, and is drawn afresh for any of eight directions. */

import { type Art, noise, type Painter, paint, pick, SHADOW, tone } from "./painter";

const SKINS = ["#f9d9bd", "#eebd94", "#d49d6f", "#b0774e", "#865637", "#f4c9a8"];
const HAIR = ["#3a2b2a", "#6b4226", "#b5542f", "#e2bd67", "#25253a", "#c9c6cc", "#8a5a3c"];
const TOPS = [
  "#e2634f",
  "#3f9a92",
  "#f0b63f",
  "#5b86cf",
  "#9a6fc4",
  "#67a957",
  "#ee8fb0",
  "#f4efe2",
  "#e98a3c",
  "#46567e",
];
const LEGS = ["#3f4a6b", "#6b4a3a", "#47605a", "#585466"];
const CUTS = ["short", "long", "bun", "curls", "bob", "tail"] as const;
const EXTRAS = ["none", "glasses", "hat", "scarf", "apron", "cap"] as const;

export interface Look {
  skin: string;
  hair: string;
  top: string;
  legs: string;
  accent: string;
  cut: (typeof CUTS)[number];
  extra: (typeof EXTRAS)[number];
}
export interface Pose {
  facing: number;
  frame: number;
  does: "stand" | "walk" | "work" | "sleep";
  carries?: string;
}

const CHOSEN: Record<string, Partial<Look>> = {
  maya: { skin: SKINS[2], hair: HAIR[0], top: TOPS[0], cut: "bun", extra: "apron" },
  samir: { skin: SKINS[3], hair: HAIR[4], top: TOPS[2], cut: "short", extra: "glasses" },
  elena: { skin: SKINS[1], hair: HAIR[5], top: TOPS[5], cut: "tail", extra: "hat" },
  noah: { skin: SKINS[4], hair: HAIR[0], top: TOPS[3], cut: "curls", extra: "scarf" },
  tove: { skin: SKINS[0], hair: HAIR[2], top: TOPS[4], cut: "long", extra: "none" },
  visitor: { skin: SKINS[5], hair: HAIR[1], top: TOPS[1], cut: "short", extra: "cap", accent: TOPS[8] },
};

export function lookOf(id: string): Look {
  const seed = noise(...[...id].map((letter) => letter.charCodeAt(0))) * 2 ** 30;
  const look = {
    skin: pick(SKINS, seed, 1),
    hair: pick(HAIR, seed, 2),
    top: pick(TOPS, seed, 3),
    legs: pick(LEGS, seed, 4),
  };
  return {
    ...look,
    accent: pick(TOPS, seed, 5),
    cut: pick(CUTS, seed, 6),
    extra: pick(EXTRAS, seed, 7),
    ...CHOSEN[id],
  };
}

/** `facing` counts eighths of a turn on the screen, from the right, clockwise. */
export function personArt(look: Look, pose: Pose, scale = 2.5): Art {
  return paint(
    -24,
    -58,
    48,
    66,
    (p) => {
      const [dx, dy] = [Math.cos((pose.facing * Math.PI) / 4), Math.sin((pose.facing * Math.PI) / 4)];
      const swing = pose.does === "walk" ? [1, 0, -1, 0][pose.frame] : 0;
      const lift = pose.does === "sleep" ? 7 : pose.does === "walk" && !swing ? -1.4 : 0;
      p.oval(1, 0, 11, 5, SHADOW);
      for (const side of [-1, 1]) {
        const [x, y] = [side * (3.2 * Math.abs(dy) + swing * dx * 4) + side * 0.6, side * swing * dy * 2];
        p.pill(x - 2.3, -12 + lift, 4.6, 11 + y - lift, 2, tone(look.legs, side > 0 ? -0.12 : 0));
        p.oval(x + dx, y - 0.6, 3.3, 2.2, "#3d3038");
      }
      p.c.translate(0, lift);
      const hands = () => arms(p, look, pose, dx, dy, swing);
      if (dy < -0.1) hands();
      else backHair(p, look, dx, dy);
      const half = 5.6 + 1.6 * Math.abs(dy);
      p.pill(-half, -25, 2 * half, 16, [6, 6, 3, 3], look.top);
      p.pill(half - 3.5, -23, 3.5, 14, [0, 4, 3, 0], tone(look.top, -0.16));
      if (look.extra === "apron" && dy > -0.1) p.pill(-4 + dx * 2.4, -21, 8, 13, 2, "#fff7e6");
      if (dy >= -0.1) hands();
      if (look.extra === "scarf") p.pill(-6.5, -26, 13, 4.6, 2.3, look.accent === look.top ? TOPS[0] : look.accent);
      head(p, look, pose, dx, dy);
    },
    scale,
  );
}

function arms(p: Painter, look: Look, pose: Pose, dx: number, dy: number, swing: number): void {
  const reaches = pose.carries || pose.does === "work";
  for (const side of [-1, 1]) {
    if (Math.abs(dy) < 0.1 && side < 0) continue;
    const shoulder = side * 7.6 * Math.abs(dy);
    const x = reaches ? shoulder * 0.6 + dx * 8 : shoulder * 1.12 - side * swing * dx * 4;
    const y = reaches
      ? -16 - (pose.does === "work" ? side * [3, 0, -3, 0][pose.frame] : 0)
      : -12.5 - side * swing * dy * 1.5;
    Object.assign(p.c, { strokeStyle: tone(look.top, -0.1), lineWidth: 4.2 });
    p.c.stroke(new Path2D(`M${shoulder} -21.5L${x} ${y - 1}`));
    p.oval(x, y, 2.3, 2.3, look.skin);
  }
  if (pose.carries) drawItem(p, pose.carries, dx * 11, -17 + dy * 2);
}

function backHair(p: Painter, { cut, hair }: Look, dx: number, dy: number): void {
  const colour = dy < -0.1 ? hair : tone(hair, -0.18);
  if (cut === "long" || cut === "bob")
    p.pill(-11.5 - dx * 1.5, -40, 23, cut === "long" ? 23 : 16, [10, 10, 5, 5], colour);
  if (cut === "tail") p.oval(-dx * 11 + (Math.abs(dx) < 0.1 && dy > 0 ? 9 : 0), -26, 3.8, 8, colour);
}

function head(p: Painter, look: Look, pose: Pose, dx: number, dy: number): void {
  const [x, isAway] = [dx * 4.4, dy < -0.1];
  if (look.cut === "bun") p.oval(-dx * 4, -47, 5.2, 4.8, look.hair);
  for (let n = 0; look.cut === "curls" && n < 7; n++)
    p.oval(Math.cos(n * 0.56 - 0.1) * 9.5, -36 - Math.sin(n * 0.56 - 0.1) * 8.5, 4.6, 4.6, look.hair);
  p.oval(0, -34, 10.4, 9.8, look.skin);
  p.oval(-dx * 0.8, -36, 11, isAway ? 10.2 : 9.6, look.hair);
  if (isAway) {
    backHair(p, look, dx, dy);
    if (dx ** 2 > 0.1) p.oval(dx * 12, -31.5, 1.8, 2.4, look.skin);
  } else {
    p.oval(dx * 3, -32, 9.2 - Math.abs(dx) * 1.6, 7.6, look.skin);
    p.oval(dx * 2 - 3.5, -39.6, 6.6, 3.2, look.hair);
    for (const side of dy > 0.1 ? [-1, 1] : [dx * 0.6]) {
      if (look.extra === "glasses") {
        p.oval(x + side * 3.8, -32.4, 3.5, 3.3, "#3d3038");
        p.oval(x + side * 3.8, -32.4, 2.6, 2.4, "#e4f2f6");
      }
      p.oval(x + side * 3.8, -32.4, pose.does === "sleep" ? 1.9 : 1.25, pose.does === "sleep" ? 0.5 : 1.8, "#2e2433");
      if (dy > 0.1) p.oval(x * 0.7 + side * 5.8, -28.8, 1.8, 1.1, "#f0786a66");
    }
    p.oval(x * 1.15, -27.8, 1.5, 0.7, "#9c4a42");
  }
  p.oval(-4, -42, 3.6, 1.5, tone(look.hair, 0.22));
  if (look.extra === "hat") {
    p.oval(0, -41, 16, 5.2, "#e6c47c");
    p.pill(-8, -50, 16, 9.5, [7, 7, 3, 3], "#f0d491");
    p.pill(-8, -43.4, 16, 2.6, 1, TOPS[0]);
  } else if (look.extra === "cap") {
    p.pill(-10.6, -47, 21.2, 9, [10, 10, 2, 2], look.accent);
    if (!isAway) p.oval(dx * 9, -38.4, 8, 2.4, tone(look.accent, -0.22));
  }
}

export const ITEMS = ["coffee", "parcel", "seeds", "vegetables", "supplies", "picnic_food", "lantern"];

function drawItem(p: Painter, item: string, x: number, y: number): void {
  if (item === "coffee") {
    p.pill(x - 3.6, y - 5, 7.2, 8, [1, 1, 3, 3], "#fffaf0");
    p.oval(x, y - 5, 3.6, 1.5, "#6b4226");
  } else if (item === "lantern") {
    p.oval(x, y - 1, 5.5, 6.5, "#f4794d");
    p.oval(x, y - 1, 2.4, 6, "#ffd98a");
  } else if (["vegetables", "supplies", "picnic_food"].includes(item)) {
    const colours =
      item === "vegetables"
        ? ["#ee8438", "#6cb04e", "#e2553f"]
        : item === "supplies"
          ? ["#e9c98a", "#fff7e6", "#9a5ba8"]
          : ["#e2553f", "#fff7e6", "#e2553f"];
    for (const [n, colour] of colours.entries()) p.oval(x - 4 + n * 4, y - 3.5, 3, 3.2, colour);
    p.pill(x - 7, y - 2.5, 14, 7, [1, 1, 4, 4], "#c08a4e");
  } else {
    p.pill(x - 5.5, y - 5, 11, 9, item === "seeds" ? 4 : 1.5, "#d8ab70");
    p.pill(x - 0.9, y - 5, 1.8, 9, 0, item === "seeds" ? "#67a957" : "#c2574a");
  }
}
