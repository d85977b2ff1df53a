/** Draws the town in each frame, and turns taps into selections and walks. */

import "pixi.js/unsafe-eval";
import { signal } from "@preact/signals";
import { Application, Container, Graphics, type Sprite } from "pixi.js";
import { project } from "../art/painter";
import { cropArt } from "../art/things";
import { act, layout, listeners, me, replay, selected, shown } from "../town/store";
import type { Person, Room } from "../town/types";
import { Camera } from "./camera";
import { Figure } from "./figure";
import { fade, Scenery } from "./scenery";
import { Clouds, lightAt, Rain } from "./sky";
import { sharedSprite } from "./sprites";

// A name tag nearer than this to another, in tiles, would cover someone.
const ELBOW_ROOM = 2.3;
const SOON_RIPE_S = 100;

export const camera = new Camera(layout);
export const figures = new Map<string, Figure>();
export const showsAllRooms = signal(false);
export const inspectedRoom = signal<Room | undefined>(undefined);
export const frames = { count: 0, workMs: 0 };

const scenery = new Scenery(layout);
const crops = new Map<string, Sprite>();
const ring = (colour: number) => new Graphics().ellipse(0, 0, 17, 8.5).stroke({ color: colour, width: 2.5 });
const rings = { chosen: ring(0xffd257), goal: ring(0xffffff) };
let clock = 0;

export const roomOf = (person: Person | undefined) => person && layout.roomAt(...layout.xy(person.tile));

export async function startStage(surface: HTMLElement, tags: HTMLElement): Promise<void> {
  const app = new Application();
  await app.init({
    resizeTo: surface,
    preference: "webgl",
    resolution: Math.min(2, devicePixelRatio),
    autoDensity: true,
  });
  const [world, clouds, rain] = [new Container(), new Clouds(), new Rain()];
  scenery.standing.addChild(rings.chosen, rings.goal);
  world.addChild(scenery.ground, scenery.standing, scenery.lights);
  app.stage.addChild(clouds.puffs, world, rain.drops);
  app.stage.eventMode = "none";
  surface.append(app.canvas);
  rings.goal.alpha = 0;
  camera.watch(surface, tap);
  const fit = () => camera.resize(innerWidth, innerHeight, document.querySelector(".panel")?.getBoundingClientRect());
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
  app.ticker.add(({ elapsedMS }) => {
    const [began, seconds, { time, state }] = [performance.now(), Math.min(elapsedMS / 1000, 0.5), shown.peek()];
    clock += seconds;
    const followed = camera.following.peek() ?? "";
    const figure = figures.get(followed);
    if (figure) camera.lookAt(figure.x + 0.5, figure.y + 0.5);
    else if (state.people[followed]) camera.lookAt(...layout.xy(state.people[followed].tile), true);
    camera.glide(seconds);
    world.position.set(...camera.toScreen(0, 0));
    world.scale.set(camera.zoom);
    const open = [roomOf(state.people[me.peek()]), roomOf(state.people[selected.peek()]), inspectedRoom.peek()];
    scenery.update(camera, (room) => showsAllRooms.peek() || open.includes(room), seconds, clock);
    updatePeople(tags, seconds);
    rain.update(state.meta.town.weather === "rain", seconds, clock, innerWidth, innerHeight);
    const light = lightAt(time, rain.wetness);
    scenery.illuminate(light.tint, light.lamps * 0.85);
    clouds.update(camera, light.tint, clock);
    app.renderer.background.color = light.backdrop;
    rings.goal.alpha = Math.max(0, rings.goal.alpha - seconds * 0.7);
    frames.count++;
    frames.workMs += performance.now() - began;
  });
}

function updatePeople(tags: HTMLElement, seconds: number): void {
  const { time, state } = shown.peek();
  const [present, growing] = [new Set<string>(), new Set<string>()];
  const named = [me.peek(), selected.peek()].flatMap((id) => figures.get(id) ?? []);
  rings.chosen.visible = false;
  for (const id in state.people) {
    const person = state.people[id];
    if (person.bed) growing.add(crop(person.bed, time));
    if (!camera.sees(...project(layout.xy(person.tile)), 90)) continue;
    const figure = figures.get(id) ?? new Figure(id, person, layout, scenery.standing, tags);
    present.add(id);
    figures.set(id, figure);
    figure.update(person, state.meta.town.speed, seconds, clock);
    const visibility = scenery.visibilityOf(layout.roomAt(Math.round(figure.x), Math.round(figure.y)));
    const isCrowded =
      camera.zoom < 0.55 || named.some((other) => Math.hypot(other.x - figure.x, other.y - figure.y) < ELBOW_ROOM);
    if (!isCrowded && visibility > 0.5) named.push(figure);
    const [x, y] = camera.toScreen(figure.sprite.x, figure.sprite.y - 53);
    fade(visibility, figure.sprite);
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
      Object.assign(rings.chosen, {
        visible: true,
        position: figure.sprite.position,
        zIndex: figure.sprite.zIndex - 0.05,
      });
  }
  for (const [all, kept] of [
    [figures, present],
    [crops, growing],
  ] as const) {
    for (const [key, each] of all) {
      if (!kept.has(key) && all.delete(key)) each.destroy();
    }
  }
}

function crop(bed: NonNullable<Person["bed"]>, time: number): string {
  const growth = bed.stage === "planted" ? 0 : time >= bed.ripe_at - 20 ? 3 : time >= bed.ripe_at - SOON_RIPE_S ? 2 : 1;
  const [key, [x, y]] = [`${bed.tile} ${growth}`, layout.xy(bed.tile)];
  if (!crops.has(key)) {
    const sprite = scenery.standing.addChild(sharedSprite(`crop ${growth}`, () => cropArt(growth)));
    sprite.position.set(...project([x, y]));
    sprite.zIndex = x + y + 0.2;
    crops.set(key, sprite);
  }
  return key;
}

export function walkTo(x: number, y: number): void {
  if (!layout.isWalkable(x, y)) return;
  rings.goal.position.set(...project([x + 0.5, y + 0.5]));
  Object.assign(rings.goal, { alpha: 1, zIndex: x + y + 0.9 });
  act("walk", { x, y });
}

function tap(screenX: number, screenY: number): void {
  const miss = ({ sprite }: Figure) => {
    const [x, y] = camera.toScreen(sprite.x, sprite.y - 24);
    return Math.hypot((x - screenX) * 1.6, y - screenY) / camera.zoom;
  };
  const residents = [...figures].filter(
    ([id, figure]) => !shown.peek().state.people[id]?.player && figure.sprite.visible && miss(figure) < 30,
  );
  const [hit] = residents.sort((a, b) => miss(a[1]) - miss(b[1]));
  if (hit) selected.value = hit[0];
  else walkTo(...(camera.toTile(screenX, screenY).map(Math.floor) as [number, number]));
}
