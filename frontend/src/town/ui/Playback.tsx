/** Scrubbing through the recording, and forking from a moment. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request } from "../state/api";
import { inWords } from "../state/clock";
import { act, complete, live, type Moment, notify, replay } from "../state/store";

const TICK_S = 3;
const span = signal({ first: 0, last: 0 });
const wanted = signal(0);
const isPlaying = signal(false);
const forked = signal("");
let [isFetching, wasPaused] = [false, false];

export async function openPlayback(): Promise<void> {
  wasPaused = live.peek().state.meta.town.paused;
  await act("pace", { paused: true });
  const moment = await request<Moment & { first: number; last: number }>("playback");
  [span.value, wanted.value, forked.value] = [moment, moment.time, ""];
  replay.value = complete(moment);
}

/** One request at a time, so that fast scrubbing skips moments and ends on the right one. */
async function seek(time: number): Promise<void> {
  wanted.value = Math.min(span.peek().last, time);
  if (isFetching) return;
  isFetching = true;
  try {
    while (replay.peek() && replay.peek()?.time !== wanted.peek()) {
      const moment = await request<Moment>(`playback?time=${wanted.peek()}`);
      if (replay.peek()) replay.value = complete(moment);
      await new Promise((resume) => setTimeout(resume, 50));
    }
  } catch (error) {
    isPlaying.value = false;
    notify((error as Error).message);
  } finally {
    isFetching = false;
  }
}

function leave(): void {
  [replay.value, isPlaying.value] = [null, false];
  act("pace", { paused: wasPaused });
}

function fork(): void {
  request<{ database: string }>("fork", { time: wanted.peek() }).then(
    ({ database }) => {
      forked.value = database;
    },
    (error) => notify(error.message),
  );
}

export function Playback() {
  useEffect(() => {
    const timer = setInterval(() => isPlaying.peek() && seek(wanted.peek() + TICK_S), 250);
    return () => clearInterval(timer);
  }, []);
  return (
    <section class="hint playback" aria-label="Playback">
      <button
        type="button"
        onClick={() => {
          isPlaying.value = !isPlaying.value;
        }}
      >
        {isPlaying.value ? "Pause playback" : "Play"}
      </button>
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={inWords(wanted.value)}
        min={span.value.first}
        max={span.value.last}
        step={TICK_S}
        value={wanted.value}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <button type="button" onClick={fork}>
        Fork from here
      </button>
      <button type="button" class="primary" onClick={leave}>
        Return to live
      </button>
      {forked.value && (
        <p>
          Forked into <code>{forked.value}</code>. Play it with <code>simyard town serve --port 8767 --database</code>{" "}
          and that file.
        </p>
      )}
    </section>
  );
}
