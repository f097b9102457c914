"""Getting a group's data in and out."""
