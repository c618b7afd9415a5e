// Stands in for the extension API in unit tests. What needs a real browser is tested in real browsers.
function storageArea() {
  const stored = {};
  return {
    get: async (key) => (key in stored ? { [key]: stored[key] } : {}),
    set: async (items) => void Object.assign(stored, items),
  };
}

export default {
  runtime: { getURL: () => 'chrome-extension://errand/' },
  declarativeNetRequest: { updateSessionRules: async () => {} },
  storage: { local: storageArea(), session: storageArea() },
};
