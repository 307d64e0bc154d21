"""What a guest can ask for, over HTTP or the socket."""
