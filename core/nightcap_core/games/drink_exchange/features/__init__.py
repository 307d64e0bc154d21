"""What a learner sees, and the menus of orders that it picks from."""
