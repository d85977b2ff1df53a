/** Reading replies aloud and dictation, where the browser offers them. */

import { signal } from "@preact/signals";
import { noise } from "../art/painter";
import { listeners, me } from "../state/store";

interface Recogniser {
  onresult: (event: { results: { transcript: string }[][] }) => void;
  onend: () => void;
  start(): void;
}
const browser = window as unknown as Record<string, (new () => Recogniser) | undefined>;
const Recognition = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;

export const canSpeak = !!window.speechSynthesis;
export const canListen = !!Recognition;
export const readsAloud = signal(false);
export const isListening = signal(false);

listeners.add(({ kind, to, actor, text }) => {
  if (!readsAloud.peek() || kind !== "speech" || to !== me.peek()) return;
  const pitch = 0.7 + 0.7 * noise(...[...(actor ?? "")].map((letter) => letter.charCodeAt(0)));
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { pitch }));
});

export function dictate(onWords: (text: string) => void): void {
  if (!Recognition || isListening.peek()) return;
  const recogniser = new Recognition();
  recogniser.onresult = ({ results }) => onWords(results[0][0].transcript);
  recogniser.onend = () => {
    isListening.value = false;
  };
  isListening.value = true;
  recogniser.start();
}
