// Values that outlast a reload. A browser may forbid storage: then they last as long as the page.

/** @typedef {"localStorage" | "sessionStorage"} Area for good, or for this tab */

/** @type {(area: Area, key: string) => any} */
export function load(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(area: Area, key: string, value: unknown) => void} */
export function save(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // The caller still has the value.
  }
}
