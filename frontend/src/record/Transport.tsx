import "./transport.css";
import type { ComponentChildren } from "preact";
import type { Player } from "./player";

interface Props {
  player: Player;
  leapName: string;
  inWords: (time: number) => string;
  speeds?: number[];
  children?: ComponentChildren;
}

export function Transport({ player, leapName, inWords, speeds = [0.25, 0.5, 1, 2, 4, 8], children }: Props) {
  const button = (label: string, sign: string, onClick: () => void) => (
    <button type="button" aria-label={label} title={label} onClick={onClick}>
      {sign}
    </button>
  );
  return (
    <section class="transport" aria-label="Playback">
      <button type="button" class="primary" onClick={() => player.toggle()}>
        {player.isPlaying.value ? "Pause playback" : "Play"}
      </button>
      {button(`Previous ${leapName}`, "«", () => player.stopAt(player.leap(-1)))}
      {button("Previous frame", "‹", () => player.stepBy(-1))}
      {button("Next frame", "›", () => player.stepBy(1))}
      {button(`Next ${leapName}`, "»", () => player.stopAt(player.leap(1)))}
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={inWords(player.at.value)}
        min={player.first.value}
        max={player.last.value}
        step={player.step}
        value={player.at.value}
        onInput={(event) => player.stopAt(event.currentTarget.valueAsNumber)}
      />
      <time>{inWords(player.at.value)}</time>
      <select
        aria-label="Speed"
        value={player.speed.value}
        onChange={(event) => {
          player.speed.value = Number(event.currentTarget.value);
        }}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      {children}
    </section>
  );
}
