"""What the `gym` extra adds to the arena: more traders, the kernel, and rated round robins."""
