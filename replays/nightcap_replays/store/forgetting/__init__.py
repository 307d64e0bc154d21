"""Taking things out for good: purging nights, and erasing a member."""
