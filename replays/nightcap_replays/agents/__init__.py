"""Who can take a seat beside the Homies: policy files, and Python functions and classes."""
