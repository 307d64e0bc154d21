"""What Beer Run adds to the gym. See `nightcap_gym.hooks`."""

OPENSPIEL = "nightcap_gym.beer_run.openspiel"
