"""Training a policy for the board, on nights whose minigames are a draw of their results."""
