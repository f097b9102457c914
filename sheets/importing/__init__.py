"""What a game needs in order to read a file."""
