// What this browser remembers. Where storage is blocked, it lasts until the page is closed.

const fallback = new Map();

export function recall(key) {
  try {
    return localStorage.getItem(key) ?? fallback.get(key) ?? null;
  } catch {
    return fallback.get(key) ?? null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    fallback.set(key, value);
  }
}

/** A secret that all this browser's tabs share, so that between them they hold one seat. */
export function browserSecret() {
  if (!recall("browser")) remember("browser", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return recall("browser");
}
