"""Whatever leaves the server: Discord messages and Web Push. Both follow the log, and no tap waits for them."""
