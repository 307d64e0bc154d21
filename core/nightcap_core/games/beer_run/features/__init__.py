"""Beer Run for learners: a whole night, or one minigame, as numbers and actions."""
