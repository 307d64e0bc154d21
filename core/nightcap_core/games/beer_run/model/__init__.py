"""What a Beer Run is made of: its components, options, commands, events and state."""
