"""Decides which stored trials still stand, and keeps the outcomes that one command reports."""

import functools
from contextlib import suppress

from simyard.causes import ErrorCause
from simyard.errors import SimyardError
from simyard.evals.file import BudgetSpec, Limits
from simyard.evals.model_use import models_of
from simyard.evals.store import TrialStore, record_folder
from simyard.evals.tool_use.call_counts import add_call_counts
from simyard.models import BudgetExceeded, Call, ModelConfig
from simyard.models.identity import embedding_weights_of, weights_of
from simyard.runs import RecordError, open_run
from simyard.worlds.inputs import are_unchanged
from simyard.worlds.outcomes import Outcome, add_record
from simyard.worlds.trials import Agent, Job, Task, Trial, digest


class Ledger:
    """A trial's key holds what is known before it runs, and its outcome holds what it went on to read.

    A stored trial is reused only if both are as they were.
    """

    def __init__(self, trials: list[Trial], store: TrialStore, limits: Limits, *, dry_run: bool = False) -> None:
        self.store = store
        self._limits = limits
        self._dry_run = dry_run
        self._probes: list[Call] = []  # the requests that were spent on asking servers for their weights
        self._weights_now: dict[tuple[ModelConfig, bool], set[str]] = {}
        self._models_of = functools.cache(_models_of)
        self._identity_of = functools.cache(_identity_of)  # it is a hash, and a ranking asks once for each rival
        self._rows: dict[str, tuple[str, str]] = {}  # the key and the status of each trial's row in the store
        self._begun: set[str] = set()
        self._unnamed: dict[str, None] = {}  # the agents whose trials cannot be reused
        self._warnings: dict[str, None] = {}
        for trial in trials:
            self._find(trial)

    @property
    def limits(self) -> Limits:
        """Gives the file's limits, less what was spent on asking servers for their weights."""
        budget, replies = self._limits.budget, [call.reply for call in self._probes if call.reply]
        tokens = sum(reply.input_tokens + reply.output_tokens for reply in replies)
        left = BudgetSpec(
            requests=budget.requests and max(0, budget.requests - len(self._probes)),
            tokens=budget.tokens and max(0, budget.tokens - tokens),
            minutes=budget.minutes,
        )
        return Limits(budget=left, timeout_s=self._limits.timeout_s)

    def status(self, trial: Trial) -> str | None:
        row = self._rows.get(self._identity_of(trial))
        return row[1] if row else None

    def outcome(self, trial: Trial) -> Outcome | None:
        row = self._rows.get(self._identity_of(trial))
        return self.store.outcome(row[0]) if row else None

    def was_cut_short(self, trial: Trial) -> bool:
        """True if this command began the trial, and a budget or Ctrl+C ended it."""
        return self._identity_of(trial) in self._begun and self._identity_of(trial) not in self._rows

    def begin(self, trial: Trial) -> None:
        self._begun.add(self._identity_of(trial))

    def save(self, trial: Trial, outcome: Outcome) -> None:
        if not outcome.record:
            self._add_what_was_left(trial, outcome)
        if outcome.status != "error" and self._had_other_weights(trial, outcome):
            outcome = outcome.as_error(ErrorCause.INPUT_CHANGED, "its model's weights changed during the evaluation")
        inputs = outcome.inputs.model_dump(exclude_defaults=True)
        # Each version keeps its own row, so that undoing an edit brings its trials back.
        key = f"{trial.key}-{digest(inputs)[:12]}" if inputs else trial.key
        self.store.save(key, outcome)
        self._rows[self._identity_of(trial)] = key, outcome.status
        if outcome.inputs.has_unknown_weights and outcome.status != "error" and not trial.agent.spec.checkpoint_label:
            self._unnamed[trial.agent.name] = None

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def warnings(self) -> list[str]:
        return list(self._warnings) + [
            f"nothing tells the weights of the agent {name}, so a later command runs its trials again; "
            "give it a `checkpoint_label` to have them reused"
            for name in self._unnamed
        ]

    def _add_what_was_left(self, trial: Trial, outcome: Outcome) -> None:
        """Adds what a killed trial's record holds, up to where it stopped."""
        left = [run for run in (self.store.folder / record_folder(trial)).glob("*") if run.is_dir()]
        if not left:
            return
        outcome.inputs.has_unknown_weights |= trial.agent.spec.hides_its_model
        outcome.record = max(left, key=lambda run: run.stat().st_mtime_ns).name
        with suppress(RecordError):
            record = open_run(left[0].with_name(outcome.record))
            add_record(outcome, record, Job(trial).agent_model)
            add_call_counts(outcome, record)

    def _find(self, trial: Trial) -> None:
        stored = sorted(self.store.outcomes_of(trial.key).items(), key=lambda row: row[1].status == "error")
        for key, outcome in stored:
            if self._stands(trial, outcome):
                self._rows[self._identity_of(trial)] = key, outcome.status
                return

    def _stands(self, trial: Trial, outcome: Outcome) -> bool:
        if not are_unchanged(outcome.inputs, trial) or outcome.cause_code == ErrorCause.INPUT_CHANGED:
            return False
        if outcome.status == "error":
            return True
        has_timed_out, limit_s = outcome.was_killed, self._limits.timeout_s
        if outcome.wall_s < limit_s if has_timed_out else outcome.wall_s > limit_s:
            return False
        return self._has_the_same_weights(trial, outcome)

    def _has_the_same_weights(self, trial: Trial, outcome: Outcome) -> bool:
        is_labelled, weights = bool(trial.agent.spec.checkpoint_label), set(outcome.inputs.weights)
        if outcome.inputs.has_unknown_weights and not is_labelled:
            return False
        if not weights:
            return True
        models = self._models_of(trial.task, trial.agent)
        # A label stands for the weights, unless the server names others without being sent a request.
        now = {name for model in models for name in self._weights_of(model, only_if_free=is_labelled)}
        return weights <= now or (is_labelled and not now)

    def _had_other_weights(self, trial: Trial, outcome: Outcome) -> bool:
        """True if the weights changed midway.

        Only where asking is free, since a cloud service's fingerprint also changes from reply to reply.
        """
        if not outcome.inputs.weights:
            return False
        stated = [self._weights_of(model, only_if_free=True) for model in self._models_of(trial.task, trial.agent)]
        return all(stated) and not set(outcome.inputs.weights) <= set().union(*stated)

    def _weights_of(self, model: ModelConfig, only_if_free: bool) -> set[str]:
        """Gives the weights as this command first found them. `only_if_free` sends no request, and never fails."""
        if (model, only_if_free) not in self._weights_now:
            found = self._weights_now[model, only_if_free] = set[str]()
            has_embedder = model.embedding_model and model.backend != "detector"
            for ask in (weights_of, embedding_weights_of) if has_embedder else (weights_of,):
                allowed = 0 if only_if_free or self._dry_run else self.limits.budget.requests
                capped = model.model_copy(update={"max_requests": allowed, "max_total_tokens": None})
                try:
                    found.update(filter(None, [ask(capped, self._probes.append)]))
                except BudgetExceeded:
                    continue
                except SimyardError as error:
                    if not only_if_free:
                        raise SimyardError(
                            f"cannot check that {model.label} still has the weights of the trials in "
                            f"{self.store.folder}: {error}"
                        ) from None
        return self._weights_now[model, only_if_free]


def _identity_of(trial: Trial) -> str:
    return trial.identity


def _models_of(task: Task, agent: Agent) -> list[ModelConfig]:
    return models_of(Trial(task, agent, 0))
