"""What passes between people: seeing, speaking, believing, meeting and promising."""
