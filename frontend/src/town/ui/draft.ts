/** What the player has typed and not yet said. It outlasts a reload, and comes back if it could not be said. */
import { effect, signal } from "@preact/signals";
import { listeners, me, nameOf, notify } from "../state/store";

export const draft = signal(sessionStorage.getItem("message") ?? "");
effect(() => sessionStorage.setItem("message", draft.value));

export function addToDraft(text: string): void {
  draft.value = [draft.peek().trim(), text].filter(Boolean).join("\n");
}

listeners.add(({ kind, player, person, text }) => {
  if (kind !== "unsaid" || player !== me.peek()) return;
  addToDraft(text);
  notify(`You walked off before you reached ${nameOf(person)}. Your message is back in the box.`);
});
