/** Draws the town in each frame, and turns taps into selections and walks. */

import { signal } from "@preact/signals";
import { paint, project } from "../art/painter";
import { cropArt } from "../art/things";
import { act, layout, listeners, me, replay, selected, shown } from "../state/store";
import type { Person, Room } from "../state/types";
import { Camera } from "./camera";
import { Figure } from "./figure";
import { Renderer } from "./renderer";
import { Scenery } from "./scenery";
import { Clouds, lightAt, Rain } from "./sky";
import { Sprite, sharedSprite } from "./sprites";

// A name tag nearer than this to another, in tiles, would cover someone.
const ELBOW_ROOM = 2.3;
const SOON_RIPE_S = 100;

export const camera = new Camera(layout);
export const figures = new Map<string, Figure>();
export const showsAllRooms = signal(false);
export const inspectedRoom = signal<Room | undefined>(undefined);
export const frames = { count: 0, workMs: 0, redrawn: 0 };
export const renderer = new Renderer();

const scenery = new Scenery(layout);
const crops = new Map<string, Sprite>();
const ring = (colour: string) =>
  new Sprite(
    paint(-20, -11, 40, 22, ({ c }) => {
      c.ellipse(0, 0, 17, 8.5, 0, 0, 2 * Math.PI);
      Object.assign(c, { strokeStyle: colour, lineWidth: 2.5 }).stroke();
    }),
  );
const rings = { chosen: ring("#ffd257"), goal: ring("#ffffff") };
const [clouds, rain] = [new Clouds(), new Rain()];
let clock = 0;

export const roomOf = (person: Person | undefined) => person && layout.roomAt(...layout.xy(person.tile));

export function startStage(surface: HTMLElement, tags: HTMLElement): void {
  surface.append(renderer.canvas);
  rings.goal.alpha = 0;
  camera.watch(surface, tap);
  const fit = () => {
    camera.resize(innerWidth, innerHeight, document.querySelector(".panel")?.getBoundingClientRect());
    renderer.resize(surface.clientWidth, surface.clientHeight);
  };
  fit();
  const sizes = new ResizeObserver(fit);
  for (const each of [surface, document.querySelector(".panel") as Element]) sizes.observe(each);
  listeners.add(({ kind, actor, to, text }) => {
    const [speaker, listener] = [figures.get(actor ?? ""), figures.get(to ?? "")];
    if (kind !== "speech" || replay.peek()) return;
    speaker?.say(text, clock);
    if (!speaker || !listener) return;
    speaker.face(listener.x, listener.y);
    listener.face(speaker.x, speaker.y);
    listener.hush();
  });
  let before = performance.now();
  const frame = (now: number) => {
    const began = performance.now();
    requestAnimationFrame(frame);
    frames.redrawn += drawFrame(tags, Math.max(0, Math.min((now - before) / 1000, 0.5)));
    before = now;
    frames.count++;
    frames.workMs += performance.now() - began;
  };
  requestAnimationFrame(frame);
}

function drawFrame(tags: HTMLElement, seconds: number): number {
  const { time, state } = shown.peek();
  clock += seconds;
  const followed = camera.following.peek() ?? "";
  const figure = figures.get(followed);
  if (figure) camera.lookAt(figure.x + 0.5, figure.y + 0.5);
  else if (state.people[followed]) camera.lookAt(...layout.xy(state.people[followed].tile), true);
  camera.glide(seconds);
  rain.update(state.meta.town.weather === "rain", seconds, clock, innerWidth, innerHeight);
  const light = lightAt(time, rain.wetness);
  const open = [roomOf(state.people[me.peek()]), roomOf(state.people[selected.peek()]), inspectedRoom.peek()];
  scenery.update(camera, (room) => showsAllRooms.peek() || open.includes(room), light.lamps * 0.85, seconds, clock);
  updatePeople(tags, seconds);
  clouds.update(camera, clock);
  rings.goal.alpha = Math.max(0, rings.goal.alpha - seconds * 0.7);
  const people = [...figures.values()].map((each) => each.sprite);
  const layers = [
    { sprites: clouds.puffs, isFixed: true },
    { sprites: scenery.ground },
    { sprites: [...scenery.standing, ...crops.values(), rings.chosen, rings.goal, ...people] },
    { sprites: scenery.lights },
    { sprites: rain.drops, isFixed: true },
  ];
  return renderer.draw(layers, { origin: camera.toScreen(0, 0), zoom: camera.zoom, ...light });
}

function updatePeople(tags: HTMLElement, seconds: number): void {
  const { time, state } = shown.peek();
  const [present, growing] = [new Set<string>(), new Set<string>()];
  const named = [me.peek(), selected.peek()].flatMap((id) => figures.get(id) ?? []);
  rings.chosen.alpha = 0;
  for (const id in state.people) {
    const person = state.people[id];
    if (person.bed) growing.add(crop(person.bed, time));
    if (!camera.sees(...project(layout.xy(person.tile)), 90)) continue;
    const figure = figures.get(id) ?? new Figure(id, person, layout, tags);
    present.add(id);
    figures.set(id, figure);
    figure.update(person, state.meta.town.speed, seconds, clock);
    const visibility = scenery.visibilityOf(layout.roomAt(Math.round(figure.x), Math.round(figure.y)));
    const isCrowded =
      camera.zoom < 0.55 || named.some((other) => Math.hypot(other.x - figure.x, other.y - figure.y) < ELBOW_ROOM);
    if (!isCrowded && visibility > 0.5) named.push(figure);
    const [x, y] = camera.toScreen(figure.sprite.x, figure.sprite.y - 53);
    figure.sprite.alpha = visibility;
    figure.tag.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -100%)`;
    figure.tag.className =
      id === me.peek()
        ? "me"
        : id === selected.peek()
          ? "chosen"
          : visibility < 0.5
            ? "indoors"
            : isCrowded && !person.player
              ? "nameless"
              : "";
    if (id === selected.peek())
      rings.chosen.moveTo([figure.sprite.x, figure.sprite.y], figure.sprite.depth - 0.05).alpha = 1;
  }
  for (const [id, figure] of figures) if (!present.has(id) && figures.delete(id)) figure.tag.remove();
  for (const key of crops.keys()) if (!growing.has(key)) crops.delete(key);
}

function crop(bed: NonNullable<Person["bed"]>, time: number): string {
  const growth = bed.stage === "planted" ? 0 : time >= bed.ripe_at - 20 ? 3 : time >= bed.ripe_at - SOON_RIPE_S ? 2 : 1;
  const [key, [x, y]] = [`${bed.tile} ${growth}`, layout.xy(bed.tile)];
  if (!crops.has(key)) {
    crops.set(key, sharedSprite(`crop ${growth}`, () => cropArt(growth)).moveTo(project([x, y]), x + y + 0.2));
  }
  return key;
}

export function walkTo(x: number, y: number): void {
  if (!layout.isWalkable(x, y)) return;
  rings.goal.moveTo(project([x + 0.5, y + 0.5]), x + y + 0.9).alpha = 1;
  act("walk", { x, y });
}

function tap(screenX: number, screenY: number): void {
  const miss = ({ sprite }: Figure) => {
    const [x, y] = camera.toScreen(sprite.x, sprite.y - 24);
    return Math.hypot((x - screenX) * 1.6, y - screenY) / camera.zoom;
  };
  const residents = [...figures].filter(
    ([id, figure]) => !shown.peek().state.people[id]?.player && figure.sprite.alpha > 0 && miss(figure) < 30,
  );
  const [hit] = residents.sort((a, b) => miss(a[1]) - miss(b[1]));
  if (hit) selected.value = hit[0];
  else walkTo(...(camera.toTile(screenX, screenY).map(Math.floor) as [number, number]));
}
