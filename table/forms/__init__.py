"""The forms that every game shares, and how a request is parsed."""
