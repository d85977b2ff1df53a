/** Shows every piece of art, as the game draws it. */

import "./style.css";
import { cutawayArt, exteriorArt, STYLES } from "./art/buildings";
import { GROUND, groundArt } from "./art/ground";
import type { Art } from "./art/painter";
import { ITEMS, lookOf, type Pose, personArt } from "./art/people";
import { cropArt, THINGS, thingArt } from "./art/things";

const SIZES: Record<string, [number, number]> = {
  bed: [1, 2],
  boat: [1, 2],
  fountain: [2, 2],
  stall: [3, 2],
  pavilion: [4, 3],
  counter: [2, 1],
};
const NAMES = ["maya", "samir", "elena", "noah", "tove", "visitor", "ada", "bram", "cleo", "dev", "esme", "femi"];
const root = document.getElementById("app") as HTMLElement;
const element = (tag: string, text = "") => Object.assign(document.createElement(tag), { textContent: text });

function section(title: string, pieces: [string, Art | Art[]][], zoom = 1): void {
  const shelf = element("div");
  for (const [name, art] of pieces) {
    const [figure, frames] = [element("figure"), [art].flat()];
    for (const { canvas, scale } of frames) canvas.style.width = `${(zoom * canvas.width) / scale}px`;
    figure.append(frames[0].canvas, element("figcaption", name));
    if (frames.length > 1)
      setInterval(
        () => figure.firstChild?.replaceWith(frames[Math.floor(Date.now() / 160) % frames.length].canvas),
        80,
      );
    shelf.append(figure);
  }
  root.append(element("h2", title), shelf);
}

const moving = (name: string, pose: Omit<Pose, "frame">) =>
  [0, 1, 2, 3].map((frame) => personArt(lookOf(name), { ...pose, frame }, 4));
const plan = (style: string) => ({ style, width: 5, depth: 4, doors: [[2, 3]] as [number, number][] });

root.className = "gallery";
root.append(element("h1", "The town's art"), element("p", "All of it is drawn by code, as the game runs."));
section(
  "Residents",
  NAMES.map((name) => [name, moving(name, { facing: 2, does: "stand" })[0]]),
  1.7,
);
section(
  "Eight directions",
  ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"].map((name, facing) => [
    name,
    moving("maya", { facing, does: "walk" }),
  ]),
  1.7,
);
section(
  "Carrying and doing",
  [
    ...ITEMS.map((carries): [string, Art[]] => [carries, moving("samir", { facing: 1, does: "walk", carries })]),
    ["working", moving("elena", { facing: 3, does: "work" })],
    ["asleep", moving("noah", { facing: 2, does: "sleep" })[0]],
  ],
  1.7,
);
section(
  "Buildings",
  Object.keys(STYLES).map((style) => [style, exteriorArt(plan(style))]),
);
section(
  "Cutaways",
  Object.keys(STYLES).map((style) => [style, cutawayArt(plan(style))]),
  0.6,
);
section(
  "Things",
  Object.keys(THINGS).map((kind, seed) => [kind, thingArt(kind, ...(SIZES[kind] ?? [1, 1]), seed)]),
);
section(
  "Crops",
  ["sown", "watered", "growing", "ripe"].map((name, growth) => [name, cropArt(growth)]),
  1.4,
);
section(
  "Ground",
  Object.entries(GROUND).map(([tile, [name]]) => [
    name,
    groundArt({ ground: (x, y) => (x >= 0 && y >= 0 && x < 2 && y < 2 ? tile : ""), roomAt: () => undefined }, 0, 0, 2),
  ]),
  0.8,
);
