/** Builds an errand step by step, from the kinds that the town declares. It needs no model. */

import "./errands.css";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { camera } from "../scene/stage";
import { send } from "../state/api";
import { describe, type StepData, stepForms } from "../state/steps";
import { act, me, nameOf, replay } from "../state/store";
import { inPlainWords } from "../state/wording";
import { Field, keysOf } from "./errandFields";

const MAX_STEPS = 6;
const KINDS = [...stepForms.values()].filter((form) => form.title);

interface BuilderProps {
  resident: string;
  /** An errand that has not started, whose steps are the starting point. The built one replaces it. */
  replaces?: { id: string; steps: StepData[] };
}

const without = (step: StepData, keys: string[]) =>
  Object.fromEntries(Object.entries(step).filter(([key]) => !keys.includes(key))) as unknown as StepData;

interface RowProps {
  number: number;
  step: StepData;
  resident: string;
  onChange: (step: StepData) => void;
  onRemove?: () => void;
}

function StepRow({ number, step, resident, onChange, onRemove }: RowProps) {
  return (
    <fieldset aria-label={`Step ${number}`}>
      <div class="row">
        <span class="number">{number}</span>
        <select
          aria-label="Kind of step"
          value={step.kind}
          onChange={(event) => onChange({ kind: event.currentTarget.value })}
        >
          {KINDS.map(({ kind, title }) => (
            <option key={kind} value={kind}>
              {title}
            </option>
          ))}
        </select>
        {onRemove && (
          <button type="button" aria-label="Remove the step" onClick={onRemove}>
            ×
          </button>
        )}
      </div>
      {stepForms.get(step.kind)?.slots.map((slot) => (
        <Field
          key={`${step.kind} ${slot.field}`}
          slot={slot}
          step={step}
          resident={resident}
          onChange={(fields) => onChange({ ...without(step, keysOf(slot)), ...fields })}
        />
      ))}
    </fieldset>
  );
}

function BuilderDialog({ resident, replaces, steps, onChange, onClose }: BuilderProps & DraftProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const refusal = useSignal("");
  const isSending = useSignal(false);
  useEffect(() => dialog.current?.showModal(), []);
  const change = (changed: StepData[]) => {
    refusal.value = "";
    onChange(changed);
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    isSending.value = true;
    try {
      await send({ type: "assign", player: me.peek(), resident, steps });
      if (replaces) act("cancel", { errand: replaces.id });
      camera.following.value = me.peek();
      onChange([]);
      onClose();
    } catch (error) {
      refusal.value = inPlainWords((error as Error).message);
    }
    isSending.value = false;
  };
  return (
    <dialog ref={dialog} class="builder" aria-label="Errand builder" onClose={onClose}>
      <form onSubmit={submit}>
        <h2>An errand for {nameOf(resident)}</h2>
        <div class="built-steps">
          {steps.map((step, index) => (
            <StepRow
              key={index}
              number={index + 1}
              step={step}
              resident={resident}
              onChange={(changed) => change(steps.map((old) => (old === step ? changed : old)))}
              onRemove={steps.length > 1 ? () => change(steps.filter((old) => old !== step)) : undefined}
            />
          ))}
          {steps.length < MAX_STEPS && (
            <button type="button" onClick={() => change([...steps, { kind: KINDS[0].kind }])}>
              Add a step
            </button>
          )}
        </div>
        <output aria-label="The errand">{steps.map(describe).join(" → ")}</output>
        {refusal.value && (
          <p class="blocker" role="alert">
            {refusal.value}
          </p>
        )}
        <div class="row">
          <button type="button" onClick={onClose}>
            Close
          </button>
          <button type="submit" class="primary" disabled={isSending.value}>
            Give the errand
          </button>
        </div>
      </form>
    </dialog>
  );
}

interface DraftProps {
  steps: StepData[];
  onChange: (steps: StepData[]) => void;
  onClose: () => void;
}

/** A button, and the dialog that it opens. Steps that were not sent are still there when it opens again. */
export function ErrandBuilder({ resident, replaces }: BuilderProps) {
  const isOpen = useSignal(false);
  const steps = useSignal<StepData[]>([]);
  const open = () => {
    if (replaces || !steps.value.length) steps.value = replaces?.steps ?? [{ kind: KINDS[0].kind }];
    isOpen.value = true;
  };
  return (
    <>
      <button type="button" disabled={!!replay.value} onClick={open}>
        {replaces ? "Change" : "Build errand"}
      </button>
      {isOpen.value && (
        <BuilderDialog
          resident={resident}
          replaces={replaces}
          steps={steps.value}
          onChange={(changed) => {
            steps.value = changed;
          }}
          onClose={() => {
            isOpen.value = false;
          }}
        />
      )}
    </>
  );
}
