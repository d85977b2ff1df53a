/** Telling news: the player picks a claim and states a stance, so nothing is guessed from their words. */

import { useSignal } from "@preact/signals";
import { live, nameOf } from "../state/store";
import { address } from "./transcript";

const CLAIMS_LISTED = 30;
const STANCES = [
  ["Confirm", "confirms", (claim: string) => claim],
  ["Doubt", "doubts", (claim: string) => `People say: "${claim}" But I doubt it.`],
  ["Deny", "denies", (claim: string) => `People say: "${claim}" That is not true.`],
] as const;

/** Three buttons, each of which walks over and tells the resident what the player makes of one claim. */
export function Stances({ resident, fact, onTold }: { resident: string; fact: string; onTold?: () => void }) {
  const claim = live.value.state.facts[fact]?.text ?? "";
  return (
    <div class="row stances">
      {STANCES.map(([label, stance, inWords]) => (
        <button
          key={stance}
          type="button"
          onClick={() => {
            address(resident, "tell", inWords(claim), { fact, stance });
            onTold?.();
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

interface Props {
  resident: string;
  typed: string;
  onStart: () => void;
  onClose: () => void;
}

export function TellNews({ resident, typed, onStart, onClose }: Props) {
  const claims = Object.entries(live.value.state.facts).slice(-CLAIMS_LISTED).reverse();
  const chosen = useSignal(typed ? "" : (claims[0]?.[0] ?? ""));
  return (
    <section class="tell-news" aria-label="Tell news">
      <label>
        Tell {nameOf(resident)} about
        <select
          value={chosen.value}
          onChange={(event) => {
            chosen.value = event.currentTarget.value;
          }}
        >
          <option value="">Something new, as typed below</option>
          {claims.map(([id, { text }]) => (
            <option key={id} value={id}>
              {text}
            </option>
          ))}
        </select>
      </label>
      {chosen.value ? (
        <Stances resident={resident} fact={chosen.value} onTold={onClose} />
      ) : (
        <button type="button" disabled={!typed} onClick={onStart}>
          Start this news
        </button>
      )}
    </section>
  );
}
