"""Looking back on a Beer Run: who was likely to win, and words for what happened."""
