/** What has been picked and named on a plan's page. Labels live in their file, and the rest survives a reload. */

import { computed, effect, signal } from "@preact/signals";
import type { Label, Pick, PickedCommand, PlanSummary, SavedLabel, ShownThing } from "../../generated/plan";
import { fetchJson, query, Source } from "../../record/source";
import { FLOOR_SLACK_M } from "../twin/regions";
import type { Point } from "../twin/track";
import { type Draft, labelOf, NO_DRAFT, shapeOf } from "./draft";

export const TOOLS = ["start", "goal", "room", "thing", "category"] as const;
export type Kind = SavedLabel["kind"];
type Edit = { kind: Kind; old?: Label; new?: Label };

interface Work {
  tool: (typeof TOOLS)[number];
  storey: number;
  start: Point | string | null;
  yaw: number;
  goal: Point | string | null;
  goalAt: Point | null;
  drafts: Record<Kind, Draft>;
  undo: Edit[];
}

const UNDO_STEPS = 100;

export const source = new Source(query.get("run") ?? "", "api/plan");
export const summary = signal(null as unknown as PlanSummary);
export const labels = signal<SavedLabel[]>([]);
export const things = signal<ShownThing[]>([]);
export const pickedThing = signal<string | null>(null);
export const redraws = signal(0); // of the plan's picture, which shows the categories
export const recipe = signal<PickedCommand | null>(null);
export const problem = signal("");
export const news = signal("");
export const work = signal<Work>({
  tool: "start",
  storey: 0,
  start: null,
  yaw: 0,
  goal: null,
  goalAt: null,
  drafts: { room: NO_DRAFT, thing: NO_DRAFT },
  undo: [],
});

export const storey = computed(() => summary.value.storeys[work.value.storey] ?? summary.value.storeys[0]);
export const kind = computed(() =>
  work.value.tool === "room" || work.value.tool === "thing" ? work.value.tool : null,
);
export const draft = computed(() => (kind.value ? work.value.drafts[kind.value] : NO_DRAFT));
export const shape = computed(() => kind.value && shapeOf(kind.value, draft.value, summary.value.storeys));

/** The heights between which a region's foot is on the shown storey. */
export const span = computed((): [number, number] => {
  const { storeys } = summary.value;
  const { elevation, top } = storey.value;
  return [storey.value === storeys[0] ? -Infinity : elevation, storey.value === storeys.at(-1) ? Infinity : top];
});
export const isOnStorey = (z: number) => span.value[0] <= z + FLOOR_SLACK_M && z + FLOOR_SLACK_M < span.value[1];

export function change(changes: Partial<Work>): void {
  work.value = { ...work.peek(), ...changes };
}

export function redraft(changes: Partial<Draft>, of = kind.peek() as Kind): void {
  change({ drafts: { ...work.peek().drafts, [of]: { ...work.peek().drafts[of], ...changes } } });
}

const post = <T>(route: string, body: object) =>
  fetchJson<T>(`api/plan/${route}?${new URLSearchParams({ run: source.id })}`, body);

function report(error: Error): void {
  const isGone = error instanceof TypeError;
  problem.value = isGone
    ? "The server has stopped, so that was not done. What you saved is in the file."
    : error.message;
}

let queue = Promise.resolve();

/** One at a time, so that quick clicks land in their order. */
function inTurn(task: () => Promise<void>): Promise<void> {
  queue = queue.then(() => {
    [problem.value, news.value] = ["", ""];
    return task().catch(report);
  });
  return queue;
}

export function pick(origin: Point, direction: Point): Promise<void> {
  const { tool } = work.peek();
  return inTurn(async () => {
    const hit = await post<Pick | null>("pick", { origin, direction });
    if (tool === "room" && !hit && direction[2] === -1) {
      // A scan's floor has holes, and seldom reaches into the corners.
      const point: Point = [origin[0], origin[1], storey.peek().elevation];
      return redraft(
        { clicks: [...work.peek().drafts.room.clicks, { point, storey: work.peek().storey, box: null }] },
        tool,
      );
    }
    if (!hit) throw new Error("There is nothing there.");
    if (tool === "start" && !hit.feet)
      throw new Error("The body cannot stand there. Pick a place that is shaded green.");
    if (tool === "start") change({ start: hit.feet });
    else if (tool === "goal") change({ goal: hit.goal, goalAt: hit.point });
    else if (tool === "category") pickedThing.value = hit.thing;
    else redraft({ clicks: [...work.peek().drafts[tool].clicks, hit] }, tool);
  });
}

async function send(edit: Edit): Promise<void> {
  try {
    labels.value = await post<SavedLabel[]>("labels", edit);
  } catch (error) {
    labels.value = await source.json<SavedLabel[]>("labels").catch(() => labels.peek());
    throw error;
  }
  news.value = `Saved: ${edit.new ? edit.new.name : `${edit.old?.name} is deleted`}.`;
  // A start or a goal follows its label's new name, and goes when the label does.
  const isGone = edit.old && !labels.peek().some(({ name }) => name === edit.old?.name);
  for (const key of ["start", "goal"] as const)
    if (isGone && work.peek()[key] === edit.old?.name) change({ [key]: edit.new?.name ?? null });
}

export function edit(made: Edit, then = () => {}): Promise<void> {
  return inTurn(async () => {
    await send(made);
    change({ undo: [...work.peek().undo, { kind: made.kind, old: made.new, new: made.old }].slice(-UNDO_STEPS) });
    then();
  });
}

export function undo(): Promise<void> {
  return inTurn(async () => {
    const last = work.peek().undo.at(-1);
    if (!last) return;
    // Only a stopped server leaves the step to be tried again. One that the file refuses would block those before it.
    const drop = () => change({ undo: work.peek().undo.slice(0, -1) });
    await send(last).then(drop, (error) => {
      if (!(error instanceof TypeError)) drop();
      throw error;
    });
  });
}

/** Saves a thing's category. An empty one takes the correction back. */
export function correct({ id, name }: ShownThing, category: string): Promise<void> {
  return inTurn(async () => {
    things.value = await post<ShownThing[]>("categories", { thing: id, category: category.trim() || null });
    redraws.value++;
    news.value = `Saved: ${name} is ${things.peek().find((thing) => thing.id === id)?.category ?? "of no category"}.`;
  });
}

export function saveDraft(): Promise<void> {
  const [of, drawn] = [kind.peek() as Kind, shape.peek()];
  if (!drawn) return queue;
  return edit({ kind: of, new: labelOf(of, draft.peek().name, drawn) }, () => redraft(NO_DRAFT, of));
}

export async function load(): Promise<void> {
  summary.value = await source.json<PlanSummary>("summary");
  const readLabels = async () => {
    labels.value = await source.json<SavedLabel[]>("labels");
    things.value = await source.json<ShownThing[]>("things");
  };
  await readLabels().catch(report);
  // The file may have been edited by hand meanwhile.
  addEventListener("focus", () => (queue = queue.then(readLabels).catch(report)));
  const key = `simyard plan 1 ${summary.value.scene} ${summary.value.labels_file}`;
  change(JSON.parse(localStorage.getItem(key) ?? "{}"));
  effect(() => localStorage.setItem(key, JSON.stringify(work.value)));
  const picked = computed(() =>
    JSON.stringify({ start: work.value.start, yaw: work.value.yaw, goal: work.value.goal }),
  );
  const hasLabels = computed(() => labels.value.length > 0);
  effect(() => {
    const [asked] = [picked.value, hasLabels.value];
    post<PickedCommand>("recipe", JSON.parse(asked)).then((answer) => {
      if (asked === picked.peek()) recipe.value = answer;
    }, report);
  });
}
