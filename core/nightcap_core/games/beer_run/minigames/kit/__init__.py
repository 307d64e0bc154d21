"""What phone minigames are made of."""
