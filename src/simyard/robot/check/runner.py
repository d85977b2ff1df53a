"""Runs a check, and records its episodes as one run."""

from collections.abc import Callable
from contextlib import closing

from simyard.errors import SimyardError
from simyard.robot.check.probes import OutOfEpisodes, Probe, Prober
from simyard.robot.check.result import CheckResult, Finding, Score, Verdict
from simyard.robot.check.search import BASELINE_STARTS, search
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import SimulatorCache, benchmark_of
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.policies import load_policy
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import identify, with_own_suite_name

MAX_EPISODES = 60
RESULT_FILE = "check.json"
_REFUSED_KEYS = ("planner", "blind", "video", "envs", "episodes")
_MESSAGES: dict[Verdict, str] = {
    "wrong_convention": "Found a wrong convention. Add its setting to your runs.",
    "works": "No wrong convention found: the policy works as given, and no setting does clearly better.",
    "weak": "No wrong convention found: the policy fails as given, and no setting cures that. "
    "Either it is simply poor at these tasks, or its fault is one that the check does not know.",
    "unfinished": "The episodes ran out before the check was done, with nothing confirmed. Raise --max-episodes.",
}


def check(
    config: RobotConfig,
    policy: RobotPolicy | None = None,
    *,
    max_episodes: int = MAX_EPISODES,
    on_probe: Callable[[Probe], None] = lambda probe: None,
) -> CheckResult:
    """Looks for a wrong convention between the policy and the config's tasks.

    Bad input, or an error that is not the policy's doing, raises SimyardError.
    """
    for key in _REFUSED_KEYS:
        if getattr(config, key) != RobotConfig.model_fields[key].default:
            raise SimyardError(f"a check runs short episodes of its own choice, one at a time; leave out `{key}`")
    if max_episodes < 1:
        raise SimyardError(f"max_episodes is a number from 1 up, not {max_episodes}")
    tasks = benchmark_of(config).select_tasks(config)
    if policy is None:
        with closing(load_policy(config.policy, config.policy_options)) as loaded:
            return check(config, loaded, max_episodes=max_episodes, on_probe=on_probe)
    config = with_own_suite_name(config)
    with closing(SimulatorCache()) as simulators:
        simulators.of(tasks[0], config)  # a scene that cannot load leaves no record
        identify(policy, config)
        with RobotRecorder(config, policy) as recorder:
            result = _result(Prober(config, policy, tasks, simulators, recorder, max_episodes, on_probe))
            recorder.add_file(RESULT_FILE, result.model_dump_json(indent=2).encode())
    recorder.raise_unless_finished()
    return result


def _result(prober: Prober) -> CheckResult:
    findings: list[Finding] = []
    is_finished = True
    try:
        findings = [Finding.of(confirmation) for confirmation in search(prober)]
        for start in range(0 if findings else BASELINE_STARTS):  # one failure does not make a policy weak
            prober.probe(start, {})
    except OutOfEpisodes:
        is_finished = False
    as_given = Score.of([probe for probe in prober.probes if not probe.changes])
    verdict: Verdict = "works" if 2 * as_given.successes > len(as_given.episodes) else "weak"
    if findings:
        verdict = "wrong_convention"
    elif not is_finished:
        verdict = "unfinished"
    return CheckResult(
        verdict=verdict,
        message=_MESSAGES[verdict],
        findings=findings,
        policy=prober.policy.label,
        as_given=as_given,
        episodes=len(prober.probes),
        steps=sum(probe.steps for probe in prober.probes),
        run_dir=str(prober.recorder.path),
    )
