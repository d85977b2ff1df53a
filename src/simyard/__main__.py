from simyard.cli import app

app(prog_name="simyard")
