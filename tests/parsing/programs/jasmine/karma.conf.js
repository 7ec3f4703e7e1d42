module.exports = (config) =>
  config.set({ frameworks: ["jasmine"], files: ["*.spec.js"], browsers: ["jsdom"], colors: false });
