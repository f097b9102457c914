"""How a Vaesen mystery begins and ends."""
