/** One person on screen: a sprite that glides between tiles, a name tag and a speech bubble. */

import { type Art, project } from "../art/painter";
import { type Look, lookOf, type Pose, personArt } from "../art/people";
import type { Layout } from "../state/layout";
import type { Person } from "../state/types";
import { Sprite } from "./sprites";

const TILES_PER_SECOND = 2;
const TOO_FAR_TO_GLIDE = 6;
const BUBBLE_CHARS = 140;
const WORK =
  /^(Planting|Watering|Harvesting|Preparing|Folding|Using|Inspecting|Cooking|Weeding|Wiping|Mixing|Trimming|Baking)/;

export class Figure {
  readonly sprite: Sprite;
  readonly tag = document.createElement("div");
  x: number;
  y: number;
  facing = 2;
  private readonly look: Look;
  private readonly poses = new Map<string, Art>();
  private readonly bubble = document.createElement("p");
  private readonly name = document.createElement("span");
  private lastMoved = -1;
  private quietAt = 0;

  constructor(
    id: string,
    person: Person,
    private readonly layout: Layout,
    tags: HTMLElement,
  ) {
    [this.x, this.y] = layout.xy(person.tile);
    this.look = lookOf(id);
    this.name.textContent = person.player ? person.name : person.name.split(" ")[0];
    this.bubble.hidden = true;
    this.tag.dataset.person = id;
    this.tag.append(this.bubble, this.name);
    tags.append(this.tag);
    this.sprite = new Sprite(this.artFor({ does: "stand", frame: 0, facing: this.facing }));
  }

  face(x: number, y: number): void {
    const [dx, dy] = [x - this.x, y - this.y];
    if (dx || dy) this.facing = (Math.round(Math.atan2(dx + dy, dx - dy) / (Math.PI / 4)) + 8) % 8;
  }

  say(text: string, clock: number): void {
    this.bubble.textContent = text.length > BUBBLE_CHARS ? `${text.slice(0, BUBBLE_CHARS)}…` : text;
    this.bubble.hidden = false;
    this.quietAt = clock + Math.min(7, 1.4 + text.length / 22);
  }

  hush(): void {
    this.bubble.hidden = true;
  }

  update(person: Person, speed: number, seconds: number, clock: number): void {
    const thing = person.using === null ? undefined : this.layout.scenario.things?.[person.using];
    const isInBed = person.asleep && thing?.kind === "bed";
    const [x, y] = isInBed ? [thing.x, thing.y + 0.35] : this.layout.xy(person.tile);
    const apart = Math.max(Math.abs(x - this.x), Math.abs(y - this.y));
    if (apart > 0.001) {
      const share =
        apart > TOO_FAR_TO_GLIDE ? 1 : Math.min(1, (TILES_PER_SECOND * speed * Math.max(1, apart) * seconds) / apart);
      this.face(x, y);
      [this.x, this.y, this.lastMoved] = [this.x + (x - this.x) * share, this.y + (y - this.y) * share, clock];
    } else if (thing) {
      this.face(thing.x, thing.y);
    }
    const does =
      clock - this.lastMoved < 0.15
        ? "walk"
        : person.asleep
          ? "sleep"
          : thing || WORK.test(person.doing)
            ? "work"
            : "stand";
    const frame = does === "walk" || does === "work" ? Math.floor(clock * (does === "walk" ? 7 : 4)) % 4 : 0;
    this.sprite.art = this.artFor({
      does,
      frame,
      facing: does === "sleep" ? 2 : this.facing,
      carries: does === "sleep" ? undefined : Object.keys(person.inventory).at(-1),
    });
    this.sprite.moveTo(project([this.x + 0.5, this.y + 0.5, isInBed ? 6 : 0]), this.x + this.y + (isInBed ? 1.6 : 1));
    this.tag.dataset.mood = person.asleep ? "asleep" : person.listening_for ? "thinking" : person.errand ? "busy" : "";
    if (clock > this.quietAt) this.hush();
  }

  private artFor(pose: Pose): Art {
    const key = Object.values(pose).join();
    const art = this.poses.get(key) ?? personArt(this.look, pose);
    this.poses.set(key, art);
    return art;
  }
}
