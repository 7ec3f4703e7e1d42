"""Jest, Vitest, Mocha and Playwright."""
