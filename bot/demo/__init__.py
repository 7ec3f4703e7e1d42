"""The real bot, a made-up project and the sandbox, put together to be watched."""
