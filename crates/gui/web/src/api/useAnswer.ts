import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { messageOf } from '../ui/notices';
import { online } from './connection';

export interface Answer<T> {
  value?: T;
  problem?: string;
}

/**
 * Asks the server. An answer is never shown for another `subject` than its own. A change of `freshness`, or a
 * connection that comes back, asks again and keeps the old answer meanwhile.
 */
export function useAnswer<T>(ask: () => Promise<T> | undefined, subject: unknown[], freshness?: unknown): Answer<T> {
  const answer = useMemo(() => signal<Answer<T>>({}), subject);
  useLayoutEffect(() => {
    if (!online.value) return;
    let isWanted = true;
    ask()?.then(
      (value) => isWanted && (answer.value = { value }),
      (error) => isWanted && (answer.value = { problem: messageOf(error) }),
    );
    return () => void (isWanted = false);
  }, [answer, freshness, online.value]);
  return answer.value;
}
