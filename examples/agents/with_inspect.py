"""A suite as a task for Inspect. It needs `pip install inspect-ai`.

inspect eval examples/agents/with_inspect.py --model ollama/qwen3
"""

from inspect_ai import Task, task

from simyard.tools.inspect_adapter import inspect_task


@task
def town_errands() -> Task:
    return inspect_task("town_errands", seeds=1, max_calls=10)
