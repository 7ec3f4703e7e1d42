module.exports = { testDir: "playwright", retries: 1, workers: 1, projects: [{ name: "desktop" }] };
