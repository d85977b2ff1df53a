/** A scene's plan beside its 3D view, on which a start and a goal are picked, and rooms and things are named. */

import { useEffect, useRef } from "preact/hooks";
import { linkTo } from "../../record/source";
import { fixed, Problem } from "../parts";
import { Categories } from "./Categories";
import { LabelList, NewLabel } from "./Labels";
import { PlanMap } from "./PlanMap";
import { cutAbove, eyes, Picker, wantsEyes } from "./picker";
import { change, kind, load, news, problem, recipe, source, storey, summary, TOOLS, work } from "./store";

const HINTS = {
  start: ["Start", "Click where the agent starts, on the plan or in the 3D view."],
  goal: ["Goal", "Click a thing or a place that the agent must reach."],
  room: ["Name a room", "Click two opposite corners, or each corner in turn."],
  thing: [
    "Name a thing",
    "Click it; more clicks widen its box. For one that is high up, raise the cut or look from the start.",
  ],
  category: ["Correct a category", "Click a thing, or find it by its name. Then type what it is."],
};
const LOWEST_CUT_M = 0.1;

const inWords = (picked: string | number[] | null) =>
  Array.isArray(picked) ? `(${picked.map((each) => fixed(each, 2)).join(", ")})` : picked;

function View() {
  const surface = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const open = async () => {
      const picker = new Picker(surface.current as HTMLElement);
      Object.assign(window, { simyard: { picker } }); // for the tests
      await picker.furnish();
    };
    open().catch((error) => Object.assign(problem, { value: `The 3D view cannot be shown: ${error.message}` }));
  }, []);
  const { elevation, top } = storey.value;
  return (
    <div class="scene">
      <div class="surface" ref={surface} role="img" aria-label="The building" />
      <div class="row over">
        <button
          type="button"
          disabled={!Array.isArray(work.value.start)}
          aria-pressed={!!eyes.value}
          onClick={() => Object.assign(wantsEyes, { value: !eyes.value })}
        >
          Look from the start
        </button>
        <label class="row" hidden={!!eyes.value}>
          Cut
          <input
            type="range"
            min={LOWEST_CUT_M}
            max={top - elevation}
            step="any"
            value={cutAbove.value}
            onInput={(event) => Object.assign(cutAbove, { value: event.currentTarget.valueAsNumber })}
          />
        </label>
      </div>
    </div>
  );
}

function Picked({ name, field, none }: { name: string; field: "start" | "goal"; none: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd class="row">
        <span data-fact={name}>{inWords(work.value[field]) ?? none}</span>
        <button
          type="button"
          hidden={!work.value[field]}
          aria-label={`Forget the ${field}`}
          onClick={() => change({ [field]: null })}
        >
          ×
        </button>
      </dd>
    </div>
  );
}

function Run() {
  if (!recipe.value) return null;
  const { command, config, config_name, needs_config } = recipe.value;
  return (
    <>
      <h3>Run it</h3>
      <dl>
        <Picked name="Start" field="start" none="chosen by the run" />
        {Array.isArray(work.value.start) && (
          <div>
            <dt>Facing</dt>
            <dd class="row">
              <input
                type="range"
                aria-label="Facing"
                min={-180}
                max={180}
                step={5}
                value={work.value.yaw}
                onInput={(event) => change({ yaw: event.currentTarget.valueAsNumber })}
              />
              <output>{work.value.yaw}°</output>
            </dd>
          </div>
        )}
        <Picked name="Goal" field="goal" none="none" />
      </dl>
      <pre data-fact="Command">{command}</pre>
      <details open={needs_config}>
        <summary>{needs_config ? "With this config" : "Or as a config"}</summary>
        <pre data-fact="Config">{config}</pre>
        <a download={config_name} href={`data:application/yaml;charset=utf-8,${encodeURIComponent(config)}`}>
          Download {config_name}
        </a>
      </details>
    </>
  );
}

function PlanPage() {
  const { scene, storeys, warnings } = summary.value;
  return (
    <main class="plan">
      <div class="views">
        <PlanMap />
        <View />
      </div>
      <aside>
        <header>
          {source.id && <a href={linkTo({ run: source.id })}>← The run</a>}
          <h1>{scene}</h1>
          <select
            aria-label="Storey"
            value={work.value.storey}
            onChange={(event) => change({ storey: +event.currentTarget.value })}
          >
            {storeys.map(({ name, walkable_m2 }, number) => (
              <option key={number} value={number}>
                {name} · {walkable_m2.toFixed(1)} m² walkable
              </option>
            ))}
          </select>
          {warnings.length > 0 && (
            <details class="quiet">
              <summary>Warnings about the scene ({warnings.length})</summary>
              {warnings.map((warning) => (
                <p key={warning}>{warning}</p>
              ))}
            </details>
          )}
        </header>
        <h3>A click picks</h3>
        <div class="row wrap tools">
          {TOOLS.map((tool) => (
            <button key={tool} type="button" aria-pressed={work.value.tool === tool} onClick={() => change({ tool })}>
              {HINTS[tool][0]}
            </button>
          ))}
        </div>
        <p class="quiet">{HINTS[work.value.tool][1]}</p>
        {kind.value && <NewLabel />}
        {work.value.tool === "category" && <Categories />}
        <Problem text={problem.value} />
        <output aria-label="News">{news}</output>
        <Run />
        <LabelList />
      </aside>
    </main>
  );
}

export async function openPlan() {
  await load();
  document.title = `${summary.value.scene} · Simyard`;
  return <PlanPage />;
}
