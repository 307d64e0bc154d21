"""Who is calling, how much they may do, and whether they asked before."""
