/** The server names a fault by its place in the file. A player knows it by its label on the page. */
import type { Scenario } from "./types";

const LABELS: Record<string, string> = { bio: "biography", at: "time", text: "message" };
const NOUNS: Record<string, string> = { routine: "activity", terrain: "map row", people: "person", things: "thing" };
const CAUSES: [RegExp, string][] = [
  [/String should have at least 1 character/, "is empty"],
  [/String should have at most (\d+) characters/, "is longer than $1 characters"],
  [/Input should be greater than or equal to (\d+)/, "must be at least $1"],
  [/Input should be less than or equal to (\d+)/, "must be at most $1"],
  [/Input should be a valid integer.*/, "must be a whole number"],
  [/Field required/, "is missing"],
];

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function inPlainWords(message: string, scenario?: Scenario): string {
  const line = (text: string) => {
    const [, path, cause] =
      /^(?:(?:scenario|command|interview): )?(?:([a-z][\w.]*(?: \([\w-]+\)[\w.]*)?): )?(.*)$/.exec(text) as string[];
    const plain = CAUSES.reduce((words, [pattern, instead]) => words.replace(pattern, instead), cause);
    const whole = path ? `${placeOf(path, scenario)}${plain === cause ? ":" : ""} ${plain}` : plain;
    return path ? whole[0].toUpperCase() + whole.slice(1) : whole;
  };
  return message.split("\n").map(line).join("\n");
}

function placeOf(path: string, scenario?: Scenario): string {
  const parts = [...path.replace(/ \(.*?\)/, "").matchAll(/(\w+)(?:\.(\d+))?/g)].map(([, key, number]) => {
    if (number === undefined) return LABELS[key] ?? key.replace("_", " ");
    const entry = (scenario?.[key as keyof Scenario] as { name?: string }[] | undefined)?.[+number];
    return entry?.name?.trim() || `${NOUNS[key] ?? key.replace(/s$/, "")} ${+number + 1}`;
  });
  return parts.join(", ");
}
