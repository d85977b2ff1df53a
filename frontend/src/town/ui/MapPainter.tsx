/** The editor's map, from above. It is painted by dragging, or with the arrow keys and Space. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { GROUND } from "../art/ground";
import type { Scenario, Thing } from "../state/types";
import { change, edited, verdict } from "./editing";

const MOVES: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PROPS = ["tree", "blossom", "bush", "bench", "lamp"];

function draw(canvas: HTMLCanvasElement, scenario: Scenario, cursor: [number, number]): void {
  const size = Math.max(2, Math.floor(640 / scenario.terrain[0].length));
  Object.assign(canvas, { width: scenario.terrain[0].length * size, height: scenario.terrain.length * size });
  const c = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fill = (colour: string, x: number, y: number, width: number, height: number, inset: number) => {
    c.fillStyle = colour;
    c.fillRect((x + inset) * size, (y + inset) * size, (width - 2 * inset) * size, (height - 2 * inset) * size);
  };
  for (const [y, row] of scenario.terrain.entries())
    for (const [x, tile] of [...row].entries()) fill(tile === "#" ? "#6b5545" : GROUND[tile][1], x, y, 1, 1, 0.02);
  for (const { x, y, width = 1, height = 1, kind } of scenario.things ?? [])
    fill(/tree|pine|bush|blossom/.test(kind) ? "#3f7f4c" : "#7a5238", x, y, width, height, 0.2);
  for (const { x, y } of scenario.places) fill("#fff7e6", x, y, 1, 1, 0.15);
  for (const { x, y } of scenario.people) fill("#d2593f", x, y, 1, 1, 0.28);
  Object.assign(c, { strokeStyle: "#3b2f35", lineWidth: 2 });
  for (const [x, y, width, height] of [...(scenario.rooms ?? []).flatMap((room) => room.rects), [...cursor, 1, 1]])
    c.strokeRect(x * size, y * size, width * size, height * size);
}

type Tile = [number, number];

const covers = ({ x, y, width = 1, height = 1 }: Thing, [u, v]: Tile) =>
  x <= u && u < x + width && y <= v && v < y + height;

/** Every tile from one to another, since a fast pointer skips some. */
function between(from: Tile, to: Tile): Tile[] {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const at = (n: number, axis: number) => Math.round(from[axis] + ((to[axis] - from[axis]) * n) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, n) => [at(n, 0), at(n, 1)]);
}

function paintTiles(tiles: Tile[], brush: string, stroke?: object): void {
  const scenario = edited.peek();
  if (brush in GROUND) {
    const terrain = [...scenario.terrain] as Scenario["terrain"];
    for (const [x, y] of tiles) terrain[y] = terrain[y].slice(0, x) + brush + terrain[y].slice(x + 1);
    change({ ...scenario, terrain }, stroke);
    return;
  }
  const things = scenario.things ?? [];
  const under = things.filter((thing) => tiles.some((tile) => covers(thing, tile)));
  const added = brush ? tiles.map(([x, y]) => ({ kind: brush, x, y })) : [];
  if (under.length || added.length)
    change({ ...scenario, things: [...things.filter((thing) => !under.includes(thing)), ...added] }, stroke);
  const named = under.flatMap((thing) => thing.name ?? []);
  if (named.length) verdict.value = `This removed the ${named.join(", the ")}. Undo brings it back.`;
}

export function MapPainter() {
  const [scenario, stroke] = [edited.value, useRef<object | undefined>(undefined)];
  const canvas = useRef<HTMLCanvasElement>(null);
  const [brush, cursor] = [useSignal("="), useSignal<[number, number]>([0, 0])];
  const [width, height] = [scenario.terrain[0].length, scenario.terrain.length];
  useEffect(() => {
    if (canvas.current) draw(canvas.current, scenario, cursor.value);
  }, [scenario, cursor.value]);
  const moveTo = (x: number, y: number) => {
    cursor.value = [Math.min(width - 1, Math.max(0, x)), Math.min(height - 1, Math.max(0, y))];
  };
  const onPointer = (event: PointerEvent) => {
    const surface = event.target as Element;
    const [box, isFirst, from] = [surface.getBoundingClientRect(), event.type === "pointerdown", cursor.value];
    if (isFirst) surface.setPointerCapture(event.pointerId);
    stroke.current = isFirst ? {} : event.buttons ? stroke.current : undefined;
    if (!stroke.current) return;
    moveTo(
      Math.floor(((event.clientX - box.left) / box.width) * width),
      Math.floor(((event.clientY - box.top) / box.height) * height),
    );
    paintTiles(isFirst ? [cursor.value] : between(from, cursor.value).slice(1), brush.value, stroke.current);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key in MOVES) moveTo(cursor.value[0] + MOVES[event.key][0], cursor.value[1] + MOVES[event.key][1]);
    else if (event.key === " ") paintTiles([cursor.value], brush.value);
    else return;
    event.preventDefault();
  };
  const brushes = [
    ...Object.entries(GROUND).map(([key, [name, colour]]) => [key, name, colour]),
    ...PROPS.map((kind) => [kind, kind, "#3f7f4c"]),
    ["", "Remove a thing", "#ffffff"],
  ];
  return (
    <div>
      <div class="ideas">
        {brushes.map(([key, name, colour]) => (
          <button
            key={key}
            type="button"
            aria-pressed={brush.value === key}
            onClick={() => {
              brush.value = key;
            }}
          >
            <i style={{ background: colour }} />
            {name}
          </button>
        ))}
      </div>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`Map. Arrows move and Space paints. At ${cursor.value.join(", ")}.`}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
