"""Random actions, a stand-in for your agent, in the twin and with the robot."""

from simyard.tools import RobotEnv, TwinEnv

for make in (TwinEnv, lambda: RobotEnv("libero_object", task=0, fast_camera=True)):
    with make() as env:
        observation, info = env.reset(seed=0)
        for _ in range(10):
            observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
            if terminated or truncated:
                break
        print(f"{type(env).__name__}, random stand-in: image {observation['image'].shape}, reward {reward}")
