"""What `nightcap export` does once its options are read."""
