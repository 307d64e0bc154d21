"""What `nightcap train` does once its options are read. It needs the `train` extra."""
