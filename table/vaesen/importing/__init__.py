"""Files that only Vaesen reads: Foundry's actors, and its spreadsheet's columns."""
