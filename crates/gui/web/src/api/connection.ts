import { signal } from '@preact/signals';
import { EngineSocket } from './EngineSocket';
import { call } from './http';
import type { Status } from './types';

export const RETRY_MS = 700;

/** Whatever needs the server watches this, and so starts again by itself after a loss. */
export const online = signal(true);

/** Plays and analyses. It is always connected, so its loss is how the page learns that the server has gone. */
export const engine = new EngineSocket({
  onOpen: () => (online.value = true),
  onClose: () => {
    online.value = false;
    setTimeout(() => void connect(), RETRY_MS);
  },
});

let status: Status | undefined;

export function server(): Status {
  if (!status) throw new Error('The page has not connected yet.');
  return status;
}

export async function connect(): Promise<void> {
  const found = await waitForStatus();
  // Another library has other games under the same ids, and another version has another page.
  if (status && (status.data_dir !== found.data_dir || status.version !== found.version)) return location.reload();
  status = found;
  engine.connect();
}

async function waitForStatus(): Promise<Status> {
  for (;;) {
    try {
      return await call<Status>('GET', '/status');
    } catch {
      online.value = false;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
