"""What the `gym` extra adds to the arena: more traders, and the kernel."""
