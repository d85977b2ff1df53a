import { Problem } from "../parts";
import { control, endRun, refusal, status } from "./operator";

function Order({ type, agent, label, button }: Record<"type" | "agent" | "label" | "button", string>) {
  const submit = async (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const text = () => String(new FormData(form).get("text"));
    const sent = text();
    if ((await control(type, agent, sent)) && text() === sent) form.reset();
  };
  return (
    <form class="row" onSubmit={submit}>
      <input name="text" aria-label={label} placeholder={label} maxLength={2000} required />
      <button type="submit">{button}</button>
    </form>
  );
}

export function Controls({ agent }: { agent: string }) {
  if (!status.value) return null;
  const { paused, agents } = status.value;
  const { driven, thinking_s, next_task } = agents[agent] ?? {};
  const waiting = driven ? "You drive: W A S D walk and turn, R V look." : paused ? "Paused." : "Live.";
  return (
    <section class="controls" aria-label="Live controls">
      <div class="row">
        <button type="button" onClick={() => control(paused ? "resume" : "pause")}>
          {paused ? "Resume" : "Pause"}
        </button>
        <button type="button" aria-pressed={driven} onClick={() => control(driven ? "hand_back" : "take_over", agent)}>
          {driven ? "Hand back" : "Take over"}
        </button>
        <button type="button" onClick={endRun}>
          End the run
        </button>
      </div>
      <output>{thinking_s ? `Thinking for ${thinking_s.toFixed(1)} s.` : waiting}</output>
      {driven && <Order type="drive" agent={agent} label="A move, in words" button="Move" />}
      <Order type="task" agent={agent} label="A new task" button="Change" />
      {next_task && <small>From the next decision: {next_task}</small>}
      <Problem text={refusal.value} />
    </section>
  );
}
