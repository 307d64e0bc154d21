"""Drink Exchange's own learner: tables on the kernel, and advantages that hold no luck."""
