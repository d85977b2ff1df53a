/** The clock, the pace, the mind's state, and the camera's shortcuts. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { run } from "../../record/source";
import { camera, showsAllRooms } from "../scene/stage";
import { dayOf, timeOfDay } from "../state/clock";
import { about } from "../state/recording";
import { act, layout, live, me, replay, selected, shown } from "../state/store";
import type { MindStatus } from "../state/types";
import { EmbeddedMind } from "./EmbeddedMind";
import { usePolled } from "./parts";

export const mind = signal<MindStatus | undefined>(undefined);
const MIND_STATES: Record<string, string> = {
  offline: "Offline · rules stand in",
  live: "Live",
  capped: "Request cap reached",
  untried: "No answer yet",
  unreachable: "Model unreachable, so rules stand in",
  backing_off: "Requests paused",
};

function Clock() {
  const { time, state } = shown.value;
  const { paused, speed } = live.value.state.meta.town;
  const isNight = time % 86400 < 6 * 3600 || time % 86400 > 20 * 3600;
  const sky = state.meta.town.weather === "rain" ? "rain" : isNight ? "night" : "clear";
  return (
    <div class="plaque">
      <span class={`sky ${sky}`} role="img" aria-label={sky} />
      <div>
        <h1>{layout.scenario.name}</h1>
        <time>
          Day {dayOf(time)} · {timeOfDay(time)}
        </time>
      </div>
      <div class="pace" hidden={!!run || !!replay.value}>
        <button type="button" aria-label="Pause" aria-pressed={paused} onClick={() => act("pace", { paused: !paused })}>
          ❙❙
        </button>
        {[1, 2, 4].map((each) => (
          <button
            key={each}
            type="button"
            aria-label={`${each}x speed`}
            aria-pressed={!paused && speed === each}
            onClick={() => act("pace", { speed: each, paused: false })}
          >
            {each}×
          </button>
        ))}
      </div>
    </div>
  );
}

function MindBadge() {
  const status = usePolled<MindStatus>("mind", 1000);
  useEffect(() => {
    mind.value = status;
  }, [status]);
  if (!status) return null;
  if (replay.value) {
    const town = live.value.state.meta.town.paused ? "is paused" : "goes on";
    return <p class="badge">Playback · the live town {town}</p>;
  }
  const isUntried = status.state === "live" && !status.answers;
  const state = status.failing && status.state !== "capped" ? "unreachable" : isUntried ? "untried" : status.state;
  return (
    <p class={`badge ${state}`}>
      {status.save_error ? `Not saving: ${status.save_error}` : MIND_STATES[state]}
      {state !== "offline" && ` · ${status.label}`}
      {state === "unreachable" && ` · ${status.failing}`}
    </p>
  );
}

export function lookAtPlace(id: string): void {
  const place = layout.places.get(id);
  camera.following.value = null;
  if (place) camera.lookAt(place.x + 0.5, place.y + 0.5);
}

export function Hud() {
  return (
    <>
      <header class="hud">
        <Clock />
        {run ? <p class="badge">Recorded · {about.value?.model}</p> : <MindBadge />}
        {about.value?.verdict === "damaged" && (
          <p class="badge damaged" role="alert">
            This record is damaged: {about.value.message}
          </p>
        )}
        {about.value?.verdict === "incomplete" && <p class="badge">Incomplete</p>}
        <nav class="districts" aria-label="Districts">
          {layout.scenario.districts?.map(({ name, place, color }) => (
            <button key={place} type="button" onClick={() => lookAtPlace(place)}>
              <i style={{ background: color ?? "#6d9064" }} />
              {name}
            </button>
          ))}
        </nav>
        {mind.value?.embedded && !replay.value && <EmbeddedMind status={mind.value.embedded} />}
      </header>
      <nav class="lens" aria-label="Camera">
        <button type="button" aria-label="Zoom in" onClick={() => camera.zoomBy(1.25)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => camera.zoomBy(0.8)}>
          −
        </button>
        <button
          type="button"
          onClick={() => {
            camera.following.value = me.peek() || selected.peek();
          }}
        >
          Recentre
        </button>
        <button type="button" onClick={() => camera.showAll()}>
          Whole town
        </button>
        <button
          type="button"
          aria-pressed={showsAllRooms.value}
          onClick={() => {
            showsAllRooms.value = !showsAllRooms.value;
          }}
        >
          Roofs off
        </button>
      </nav>
    </>
  );
}
