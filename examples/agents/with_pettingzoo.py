"""Scripted stand-ins talk in the twin, and give an errand in the town."""

from simyard.tools import TownParallelEnv, TwinParallelEnv
from simyard.twin import load_config

twin = TwinParallelEnv(load_config(overrides={"agents.team": [{"name": "Ann"}, {"name": "Bo"}]}), text_actions=True)
twin.reset(seed=0)
observations, *_ = twin.step({"Ann": 'Say "Follow me." Turn left 90 degrees.', "Bo": "stay"})
print("Bo heard", observations["Bo"]["heard"])

town = TownParallelEnv(players=2, hours=1)
town.reset(seed=0)
errand = {"kind": town.kinds.index("assign"), "resident": town.residents.index("samir"), "text": "Bring me a coffee"}
actions, earned = {"player_0": errand}, 0.0
while town.agents:
    _, rewards, *_ = town.step(actions)
    actions, earned = {}, earned + rewards["player_0"]
print(f"player_0, a scripted stand-in, earned {earned}")
