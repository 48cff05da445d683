/** The browser's storage may be full or forbidden, which must not stop the page. Keys carry the format's version. */

const PREFIX = 'plumb.v1.';

type Area = 'localStorage' | 'sessionStorage';

export function readStored<T>(name: string, area: Area = 'localStorage'): T | undefined {
  try {
    return (JSON.parse(window[area].getItem(PREFIX + name) ?? 'null') as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked. `undefined` removes the entry. */
export function writeStored(name: string, value: unknown, area: Area = 'localStorage'): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedNames(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
