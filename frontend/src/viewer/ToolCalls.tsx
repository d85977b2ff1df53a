/** The page of a run whose agent called tools: what it was told, and then each call beside its pictures. */

import "./tool-calls.css";
import type { ComponentChildren } from "preact";
import type { RecordedToolCall, ToolBriefing, ToolCallList } from "../generated/runs";
import { type About, isExported, linkTo, type Source } from "../record/source";
import { Chip, Heading } from "./parts";

type StepProps = { source: Source; entry: ToolBriefing | RecordedToolCall; children: ComponentChildren };

function Step({ source, entry, children }: StepProps) {
  return (
    <li>
      <div>
        {children}
        <p class="answer">{entry.text}</p>
      </div>
      {entry.more_frames.length > 0 && (
        <div class="pictures">
          {entry.more_frames.map((frame, index) => (
            <img
              key={frame}
              src={source.url(`tools/${frame}`)}
              alt={`View ${index + 1} of this answer`}
              loading="lazy"
            />
          ))}
        </div>
      )}
    </li>
  );
}

export async function openToolCalls(source: Source, about: About) {
  const { briefing, calls } = await source.json<ToolCallList>("tools");
  // An export holds one app, and the town's playback is another.
  const hasReplay = !(isExported && about.world === "town");
  return (
    <main class="sheet tool-calls">
      <Heading about={about} isOnCalls />
      <p>
        {briefing.agent} made {calls.length} of at most {briefing.max_calls} calls.{" "}
        {hasReplay && <a href={linkTo({ run: source.id, replay: "" })}>Replay in the world</a>}
      </p>
      <ol>
        <Step source={source} entry={briefing}>
          <h2>The briefing</h2>
          <p class="quiet">Tools: {briefing.tools.join(", ")}</p>
        </Step>
        {calls.map((call, index) => (
          <Step key={index} source={source} entry={call}>
            <h2>
              {index + 1}. {call.tool} {call.status !== "ok" && <Chip kind="failure">{call.status}</Chip>}
            </h2>
            <code>{call.arguments}</code>
          </Step>
        ))}
      </ol>
    </main>
  );
}
