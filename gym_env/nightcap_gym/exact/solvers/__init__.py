"""From a graph to a book: backward induction, CFR+, and what both write with."""
