"""Which models a trial asks, and how often, whether its world asks them or they call its tools."""

from simyard.models import ModelConfig
from simyard.worlds.registry import trial_runner
from simyard.worlds.trials import Job, Trial


def models_of(trial: Trial) -> list[ModelConfig]:
    job = Job(trial)
    if trial.agent.spec.tools:
        return [job.agent_model] if job.agent_model else []
    return trial_runner(trial.task.world).models_of(job)


def max_requests(trial: Trial) -> int:
    """Gives the most model requests that the trial can make, before retries."""
    if tools := trial.agent.spec.tools:
        return tools.max_calls if trial.agent.spec.model else 0  # a reply with no call is the last
    return trial_runner(trial.task.world).max_requests(trial)
