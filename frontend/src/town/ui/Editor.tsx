/** The scenario editor. It edits a copy, and the server checks it before anything is exported. */

import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { request } from "../state/api";
import { layout } from "../state/store";
import type { Activity, Persona, Scenario } from "../state/types";
import { counted, inPlainWords } from "../state/wording";
import { canRedo, canUndo, change, edited, redo, undo, verdict } from "./editing";
import { MapPainter } from "./MapPainter";

const NAMED = 8;
export const isEditing = signal(false);
const residents = ({ people }: Scenario) => people.filter((each) => !each.player);

/** The server's checked copy of a scenario, which the editor does not take up unless the caller does. */
async function checked(read: () => unknown | Promise<unknown>, query = ""): Promise<Scenario | null> {
  let given: unknown;
  try {
    given = await read();
    const scenario = await request<Scenario>(`scenario/check${query}`, given);
    verdict.value = `Valid: ${counted(residents(scenario).length, "resident")}.`;
    return scenario;
  } catch (error) {
    const { message } = error as Error;
    verdict.value =
      error instanceof SyntaxError ? `That file is not JSON: ${message}` : inPlainWords(message, given as Scenario);
    return null;
  }
}

async function replaceWith(read: () => unknown | Promise<unknown>, query = ""): Promise<void> {
  const [scenario, words] = [await checked(read, query), verdict.peek()];
  if (!scenario) return;
  const kept = new Set(scenario.people.map((each) => each.id));
  const gone = edited.peek().people.filter((each) => !kept.has(each.id));
  const names = `${gone
    .slice(0, NAMED)
    .map((each) => each.name)
    .join(", ")}${gone.length > NAMED ? " and others" : ""}`;
  change(scenario);
  verdict.value = gone.length ? `${words} This removed ${names}. Undo brings them back.` : words;
}

function startAgain(): void {
  change(layout.scenario);
  verdict.value = "This is the town as it is served. Undo brings your draft back.";
}

/** A field's own undo would go wrong once the editor's had changed its text, so the editor's is the only one. */
function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

async function download(): Promise<void> {
  const scenario = await checked(() => edited.peek());
  if (!scenario) return;
  const href = URL.createObjectURL(new Blob([JSON.stringify(scenario, null, 1)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "my-town.json" }).click();
  verdict.value += " Play it with: simyard town serve --scenario my-town.json --database my-town.sqlite3";
}

function PersonaForm({ index }: { index: number }) {
  const scenario = edited.value;
  const person = scenario.people[index];
  const routine = person.routine ?? [];
  const set = (fields: Partial<Persona>) => {
    const field = document.activeElement?.matches("input, textarea") ? document.activeElement : undefined;
    const people = scenario.people.with(index, { ...person, ...fields }) as Scenario["people"];
    change({ ...scenario, people }, field);
  };
  const setEntry = (n: number, fields: Partial<Activity>) =>
    set({ routine: routine.with(n, { ...routine[n], ...fields }) });
  const places = scenario.places.filter((each, n) => n < 100 || routine.some(({ place }) => place === each.id));
  return (
    <>
      <label>
        Name
        <input value={person.name} onInput={(event) => set({ name: event.currentTarget.value })} />
      </label>
      <label>
        Role
        <input value={person.role ?? ""} onInput={(event) => set({ role: event.currentTarget.value })} />
      </label>
      <label>
        Biography
        <textarea rows={3} value={person.bio ?? ""} onInput={(event) => set({ bio: event.currentTarget.value })} />
      </label>
      <label>
        Goal
        <input value={person.goal ?? ""} onInput={(event) => set({ goal: event.currentTarget.value })} />
      </label>
      {routine.map((entry, n) => (
        <div key={n} class="row">
          <input
            type="time"
            aria-label={`Time ${n + 1}`}
            value={entry.at ?? ""}
            onInput={(event) => setEntry(n, { at: event.currentTarget.value || undefined })}
          />
          <select
            aria-label={`Place ${n + 1}`}
            value={entry.place}
            onChange={(event) => setEntry(n, { place: event.currentTarget.value })}
          >
            {places.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <input
            aria-label={`Activity ${n + 1}`}
            value={entry.activity}
            onInput={(event) => setEntry(n, { activity: event.currentTarget.value })}
          />
          <button
            type="button"
            aria-label={`Remove activity ${n + 1}`}
            onClick={() => set({ routine: routine.toSpliced(n, 1) })}
          >
            ×
          </button>
        </div>
      ))}
      <button
        type="button"
        onClick={() =>
          set({ routine: [...routine, { place: places[0].id, activity: "Resting", at: routine[0]?.at && "12:00" }] })
        }
      >
        Add an activity
      </button>
    </>
  );
}

export function Editor() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [chosen, population] = [useSignal(0), useSignal(String(residents(edited.peek()).length))];
  const index = Math.min(chosen.value, edited.value.people.length - 1);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="editor"
      aria-label="Scenario editor"
      onKeyDown={onKeyDown}
      onClose={() => {
        isEditing.value = false;
      }}
    >
      <header class="row wrap">
        <h2>Scenario editor</h2>
        <button type="button" title="Ctrl+Z" aria-disabled={!canUndo.value} onClick={undo}>
          Undo
        </button>
        <button type="button" title="Ctrl+Shift+Z" aria-disabled={!canRedo.value} onClick={redo}>
          Redo
        </button>
        <button type="button" onClick={startAgain}>
          Start again
        </button>
        <input
          type="number"
          aria-label="Population"
          min={1}
          max={1000}
          value={population.value}
          onInput={(event) => {
            population.value = event.currentTarget.value;
          }}
        />
        <button type="button" onClick={() => replaceWith(() => edited.peek(), `?residents=${population.value}`)}>
          Set population
        </button>
        <label class="file">
          Import JSON
          <input
            type="file"
            accept=".json"
            onChange={async ({ currentTarget: input }) => {
              const file = input.files?.[0];
              if (file) await replaceWith(async () => JSON.parse(await file.text()));
              input.value = "";
            }}
          />
        </label>
        <button type="button" onClick={() => checked(() => edited.peek())}>
          Validate
        </button>
        <button type="button" class="primary" onClick={download}>
          Export
        </button>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      <output>{verdict.value}</output>
      <div class="columns">
        <MapPainter />
        <div class="form">
          <select
            aria-label="Person"
            value={index}
            onChange={(event) => {
              chosen.value = Number(event.currentTarget.value);
            }}
          >
            {edited.value.people.map((each, n) => (
              <option key={each.id} value={n}>
                {each.name}
              </option>
            ))}
          </select>
          <PersonaForm index={index} />
        </div>
      </div>
    </dialog>
  );
}
