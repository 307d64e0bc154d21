"""How a seat values its position, and the scripted ways to trade on it."""
