/** The lines between the player and one resident, with those that are still on their way. */

import { useEffect, useRef } from "preact/hooks";
import { run } from "../../record/source";
import { timeOfDay } from "../state/clock";
import { drafts, history, isConnected, layout, me, replay, shown } from "../state/store";
import type { TownEvent } from "../state/types";
import { mind } from "./Hud";
import { inOrder, load, transcriptOf } from "./transcript";

const STATED = { believes: "confirming", doubts: "doubting", denies: "denying" };

function Line({ line }: { line: TownEvent }) {
  const isMine = line.actor === me.value;
  const notes = [
    timeOfDay(line.time),
    line.kind === "unsaid" && "not said, since you walked off",
    isMine ? line.fact && line.stance && `${STATED[line.stance]} the news` : line.by,
  ];
  return (
    <p class={isMine ? "line mine" : "line"}>
      {line.text}
      <small>{notes.filter(Boolean).join(" · ")}</small>
    </p>
  );
}

function Reply({ resident }: { resident: string }) {
  const waiting = mind.value?.queue.find(
    (each) => each.resident === resident && ["chat", "errand"].includes(each.kind),
  );
  const soFar = drafts.value[resident];
  if (!soFar && !(waiting && shown.value.state.people[resident]?.listening_for)) return null;
  const state = waiting?.state === "queued" ? "Queued for the model" : "Generating a reply";
  return (
    <p class={soFar ? "line" : "line quiet"}>{soFar ? `${soFar} …` : `${state} · ${waiting?.waited_s.toFixed(0)} s`}</p>
  );
}

export function Conversation({ resident }: { resident: string }) {
  const list = useRef<HTMLDivElement>(null);
  const transcript = transcriptOf(resident);
  const recent = history.value.filter((each) => [each.actor, each.to, each.person].includes(resident));
  const lines = inOrder(transcript.lines, run ? recent : []).filter(
    (each) => !replay.value || each.time <= shown.value.time,
  );
  const onTheWay = replay.value ? [] : [...transcript.waiting, ...transcript.sending];
  const isAnswering = !!shown.value.state.people[resident]?.listening_for;
  // An offer can end with no line, as when its card is answered, and the suggestions then change.
  const hasOffer = Object.values(shown.value.state.errands).some(
    (errand) => errand.resident === resident && errand.status === "proposed",
  );
  useEffect(() => {
    if (!run && isConnected.value) load(resident);
  }, [resident, me.value, recent.at(-1)?.id, hasOffer, isConnected.value]);
  useEffect(() => {
    // It also reports once at the start, so this shows each new line, and the last one when the card above grows.
    const sizes = new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight));
    sizes.observe(list.current as Element);
    return () => sizes.disconnect();
  }, [resident, lines.at(-1)?.id, onTheWay.length, isAnswering && mind.value, drafts.value[resident]]);
  return (
    <div class="conversation" role="log" aria-label="Conversation" ref={list}>
      {transcript.has_earlier && (
        <button type="button" class="earlier" onClick={() => load(resident, { before: transcript.lines[0].id })}>
          Earlier lines
        </button>
      )}
      {!lines.length && !onTheWay.length && <p class="bio">“{layout.personas.get(resident)?.bio}”</p>}
      {lines.map((line) => (
        <Line key={line.id} line={line} />
      ))}
      {!replay.value && <Reply resident={resident} />}
      {onTheWay.map((text, n) => (
        <p key={`${n} ${text}`} class="line mine unsaid">
          {text}
          <small>on the way to say it</small>
        </p>
      ))}
    </div>
  );
}
