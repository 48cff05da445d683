import { signal } from '@preact/signals';

/** Leader election among tabs, by a Web Lock. When the leader closes or lets go, the next in line has the lead. */
export class Lead {
  readonly isMine = signal(false);
  private name?: string;
  private claim?: AbortController;

  /** Stands in line until the returned function is called. What has no name yet is known to this tab alone. */
  contend(name: string | undefined): () => void {
    this.name = name;
    if (name) this.request(name, this.isMine.peek());
    else this.isMine.value = true;
    return () => this.claim?.abort();
  }

  /** The tab in which the user acts leads at once. */
  take(): void {
    if (this.name && !this.isMine.peek()) this.request(this.name, true);
  }

  private request(name: string, steal: boolean): void {
    this.claim?.abort();
    const { signal: givenUp } = (this.claim = new AbortController());
    const released = new Promise((resolve) => givenUp.addEventListener('abort', resolve));
    this.isMine.value = steal;
    const hold = (): Promise<unknown> => {
      if (!givenUp.aborted) this.isMine.value = true;
      return released;
    };
    // It fails when it is given up, and when another tab steals the lock.
    navigator.locks
      .request(name, steal ? { steal } : { signal: givenUp }, hold)
      .catch(() => givenUp.aborted || this.request(name, false));
  }
}
