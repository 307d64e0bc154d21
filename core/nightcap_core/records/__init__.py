"""What a log is made of: records, and the commands and events of every night."""
