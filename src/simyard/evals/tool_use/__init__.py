"""Trials of agents that call tools: a model, a function, a Strands agent, or a program that speaks MCP."""
