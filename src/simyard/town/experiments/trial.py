"""Plays one arm with one seed, as a trial of the evaluator. Its measurements go into its record."""

import json
import math
import zlib
from collections.abc import Iterable
from pathlib import Path

from simyard.causes import ErrorCause
from simyard.config import user_code
from simyard.config.settings import check
from simyard.town.config import TownConfig
from simyard.town.events import TownDetails, describe_mind
from simyard.town.experiments.design import Arm, Intervention
from simyard.town.experiments.measurements import MEASUREMENTS_FILE, Measurements
from simyard.town.minds.mind import Mind
from simyard.town.minds.settings import REQUESTS_PER_HOUR
from simyard.town.play.recorder import TownRecorder
from simyard.town.session import Town
from simyard.town.state.clock import HOUR, MINUTE, seconds_at
from simyard.town.state.scenario import Scenario
from simyard.worlds.outcomes import Outcome, outcome_of
from simyard.worlds.trials import Job, Trial

SETTING = "arm"  # the key of a task's settings that makes it an experiment's
SAMPLE_EVERY_S, MAX_SAMPLES = 30 * MINUTE, 100


def run_arm(job: Job) -> Outcome:
    arm = Arm.model_validate(job.trial.task.settings[SETTING])
    seed = job.trial.seed
    scenario = check(Scenario, arm.scenario, "the scenario")
    mind = arm.mind.model_copy(update={"model": job.model})
    config = TownConfig(seed=seed, hours=arm.seconds / HOUR, output_dir=str(job.folder), mind=mind)
    bundle = job.trial.task.file
    plugins = plugins_under(job.root_of(bundle) if bundle else None, arm.plugins)
    with Town(None, scenario, seed=seed, mind=mind, plugins=plugins) as town:
        # A model that cannot be reached ends the run, which can be run again.
        town.mind = Mind(mind, town.store, seed, lambda call: town.on_call(call), may_fall_back=False)
        task = f"{job.trial.task.group}: {job.trial.task.name}, seed {seed}"
        recorder = TownRecorder(config, TownDetails(mind=mind.label, task=task))
        measured = Measurements(town)
        recorder.follow(town)
        with recorder:
            _live(town, arm, measured)
            recorder.checkpoint()
            recorder.add_file(MEASUREMENTS_FILE, zlib.compress(json.dumps(measured.tables).encode()))
    if recorder.summary.status == "interrupted":
        raise KeyboardInterrupt
    ending = recorder.summary.typed_outcome
    metrics = {"decisions": ending.mind.get("decisions", 0), "fallbacks": ending.mind["fallbacks"]}
    verdict = Outcome(status="success", metrics=metrics, end=ending.state_hash, label=describe_mind(ending.mind))
    outcome = outcome_of(recorder.summary, job, verdict)
    outcome.stand_in = town.mind.stand_in
    return outcome.as_error(ErrorCause.RUN_FAILED, outcome.message) if outcome.status == "failure" else outcome


def most_requests(trial: Trial) -> int:
    arm = Arm.model_validate(trial.task.settings[SETTING])
    residents = sum(not person.get("player") for person in arm.scenario["people"])
    asks = sum(len(survey.at) for survey in arm.surveys)
    embeds = bool(trial.agent.spec.model and trial.agent.spec.model.embedding_model)
    return residents * (REQUESTS_PER_HOUR * math.ceil(arm.seconds / HOUR) + asks * (1 + embeds))


def plugins_under(root: Path | None, references: Iterable[str]) -> list[str]:
    """Names the plug-ins that are in files from the root of their bundle, wherever that now is."""
    return [str(root / reference) if root and user_code.file_in(reference) else reference for reference in references]


def _live(town: Town, arm: Arm, measured: Measurements) -> None:
    """Runs the arm to its end. At any one moment, interventions come before surveys."""
    start = town.world.now
    apart = SAMPLE_EVERY_S * math.ceil(arm.seconds / SAMPLE_EVERY_S / MAX_SAMPLES)
    samples = {*range(start, start + arm.seconds, apart), start + arm.seconds}
    interventions = [(seconds_at(intervention.at), intervention) for intervention in arm.interventions]
    surveys = [(seconds_at(at), survey) for survey in arm.surveys for at in survey.at]
    for now in sorted(samples | {at for at, _ in (*interventions, *surveys)}):
        town.run(now - town.world.now)
        for intervention in (planned for at, planned in interventions if at == now):
            _intervene(town, intervention, measured)
        for survey in (planned for at, planned in surveys if at == now):
            measured.survey(survey)
        if now in samples:
            measured.sample()
    measured.list_residents()


def _intervene(town: Town, intervention: Intervention, measured: Measurements) -> None:
    for command in intervention.commands():
        if fact := town.command(None, **command).get("fact"):
            measured.follow_claim(fact, intervention.claim)
    for site in town.world.sites.values():
        if site.closed:
            measured.follow_claim(site.closed, None)
