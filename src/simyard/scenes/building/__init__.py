"""What a scene's parts are called: its rooms, things and labels."""
