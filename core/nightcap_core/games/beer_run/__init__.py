"""Beer Run: a party board game, its minigames alone, and ten of them for a crowd."""
