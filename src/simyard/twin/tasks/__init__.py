"""What an agent is asked to do, and how the world judges it."""
