"""The controllers. Each handler names its parameters, calls the runtime, and answers."""
