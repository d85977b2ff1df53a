"""The parts that a session and the runner put together: simulators, planner, record, video and playback."""
