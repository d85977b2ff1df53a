/** What the model said, what was understood, and what came of it. */

import type { ShownAgent, ShownDecision } from "../../generated/twin";
import { Chip, fixed } from "../parts";
import type { Track } from "./track";

const NOTES_SHOWN = 10;

const sum = (moves: ShownDecision[], of: (move: ShownDecision) => number) =>
  moves.reduce((total, move) => total + of(move), 0);

/** SD-AgentFoundry-3D's records name no obstacle, since only the bounds stopped its agent. */
function obstacleOf({ collided_with }: ShownDecision): string {
  const what = collided_with ?? "bounds";
  return what === "bounds" ? "stopped by the bounds" : what === "ledge" ? "stopped at a ledge" : `hit ${what}`;
}

function Ending({ move, agent }: { move: ShownDecision; agent: ShownAgent }) {
  if (agent.truth != null)
    return move.answer == null ? null : (
      <Chip kind={move.success ? "success" : "failure"}>{move.success ? "right answer" : "wrong answer"}</Chip>
    );
  if (move.success) return <Chip kind="success">goal reached</Chip>;
  if (move.done)
    return (
      <Chip kind={agent.has_goal ? "failure" : "done"}>
        {agent.has_goal ? "said done away from the goal" : "said done"}
      </Chip>
    );
  return move.at_goal ? <Chip kind="partial">at the goal, and has not said done</Chip> : null;
}

function Reply({ move, agent, unread }: { move: ShownDecision; agent: ShownAgent; unread: number }) {
  return (
    <>
      <h3>Understood</h3>
      <p aria-label="Understood" role="note">
        <Chip kind={move.parse_status} /> <strong>{move.understood}</strong>
      </p>
      <p>
        {move.clamped && <Chip kind="partial">clamped to the limits</Chip>}{" "}
        {(move.collided_with || move.blocked_by_bounds) && <Chip kind="unparsed">{obstacleOf(move)}</Chip>}{" "}
        <Ending move={move} agent={agent} />
      </p>
      <p class="quiet">{[...move.parse_notes, `${unread} unparsed so far`].join(" · ")}</p>
      {move.said && <p>Said aloud: {move.said}</p>}
      <h3>{move.driven ? "The operator said" : "The model said"}</h3>
      <blockquote>{move.raw_text}</blockquote>
    </>
  );
}

export function Decision({ track, time }: { track: Track; time: number }) {
  const [{ clock }, agent] = [track.summary.value, track.agent];
  const { index, move, share, pose } = track.momentOf(agent, time);
  const past = track.movesOf(agent).slice(0, index + 1);
  const walked = sum(past, (each) => each.length_m) - (1 - share) * (move?.length_m ?? 0);
  const seconds = (moves: ShownDecision[]) => (sum(moves, (each) => each.inference_wall_ms) / 1000).toFixed(1);
  const answer = past.findLast((each) => each.answer != null)?.answer;
  const facts = {
    Decision: `${index + 1} of ${track.summary.value.status === "incomplete" ? clock.duration : track.movesOf(agent).length}`,
    Position: `${[pose.x, pose.y, pose.z].map((each) => fixed(each, 2)).join(", ")} m`,
    Facing: `heading ${fixed(pose.yaw, 0)}°, gaze ${fixed(pose.pitch, 0)}°`,
    Walked: `${walked.toFixed(1)} m in ${Math.min(time, track.end).toFixed(1)} s`,
    Inference: `${seconds(past.slice(-1))} s, ${seconds(past)} s in all${clock.time_model === "fixed" ? " (not sim time)" : ""}`,
    ...(agent.truth != null && { Answer: answer ?? "none yet", Truth: `${agent.truth} (from the scene)` }),
  };
  const notes = past.filter((each) => each.note).slice(-NOTES_SHOWN);
  const pictures = (move?.more_frames ?? []).filter((name) => track.source.has(name));
  return (
    <>
      <h3>{agent.model}</h3>
      <p aria-label="Task" role="note">
        {past.findLast((each) => each.new_task)?.new_task ?? agent.task}
      </p>
      <dl>
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd data-fact={name}>{value}</dd>
          </div>
        ))}
      </dl>
      {move && <Reply move={move} agent={agent} unread={sum(past, (each) => +(each.parse_status === "unparsed"))} />}
      {notes.length > 0 && <h3>Its notes</h3>}
      <ol aria-label="Its notes">
        {notes.map(({ step, note }) => (
          <li key={step}>
            <small>Decision {step + 1}</small> {note}
          </li>
        ))}
      </ol>
      {pictures.length > 0 && <h3>It was also shown</h3>}
      <div class="pictures">
        {pictures.map((name) => (
          <img key={name} alt="A further view in the prompt" src={track.source.url(name)} />
        ))}
      </div>
    </>
  );
}
