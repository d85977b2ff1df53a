/** The kinds of step that this town has, as the server declares them, and their wording. */

import type { SlotForm, StepData, StepForm } from "../../generated/town";
import { untilAnswered } from "./api";
import { layout, nameOf } from "./store";
import { counted } from "./wording";

export type { SlotForm, StepData, StepForm };

const declared = await untilAnswered<{ steps: StepForm[] }>("steps");
export const stepForms = new Map(declared.steps.map((form) => [form.kind, form]));

function valueInWords(step: StepData, field: string): string | undefined {
  const minutes = step.minutes ? counted(step.minutes, "minute") : undefined;
  const values: Record<string, string | undefined> = {
    person: nameOf(step.person),
    place: layout.places.get(step.place ?? "")?.name,
    item: step.item && layout.itemName(step.item),
    thing: step.thing,
    guests: step.guest_count ? counted(step.guest_count, "neighbour") : step.guests?.map(nameOf).join(", "),
    minutes,
    when: step.at ? `${step.tomorrow ? "tomorrow " : ""}at ${step.at}` : minutes && `in ${minutes}`,
    text: step.text && `“${step.text}”`,
  };
  return values[field];
}

/** Words one step, such as "Bring coffee to Elena". A blank that is still to be filled is "…". */
export function describe(step: StepData): string {
  const { label, slots } = stepForms.get(step.kind) ?? { label: step.kind, slots: [] };
  const parts = slots.flatMap(({ field, lead, question }) => {
    const value = valueInWords(step, field);
    return value || question ? [lead, value || "…"] : [];
  });
  return [label, ...parts].filter(Boolean).join(" ");
}
