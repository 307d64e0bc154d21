"""Drink Exchange's fast path: tables on the kernel, and advantages that hold no luck."""
