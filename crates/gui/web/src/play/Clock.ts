import { signal } from '@preact/signals';
import { makeComment, parseComment } from 'chessops/pgn';
import type { Color } from 'chessops/types';
import type { MoveNode } from '../chess/tree';
import { readStored, writeStored } from '../store/browserStorage';
import type { Match } from '../store/state';

const TICK_MS = 100;
/** A server that is silent for longer was suspended. In a hidden tab, ticks may be a second apart. */
const STALL_MS = 1500;

interface Turn {
  name: string;
  spentMs: number;
}

/**
 * The time left after each move is in that move's `[%clk]`, so taking a move back also gives its time back. Only the
 * running turn is counted here.
 */
export class Clock {
  readonly isRunning = signal(false);
  private readonly spentMs = signal(0);
  private turn?: MoveNode;
  private countedUntil = 0;
  private skipsStalls = false;

  constructor(private readonly control: NonNullable<Match['clock']>) {}

  /**
   * Counts the turn that follows `node`, until the returned function is called. With `ping`, each tick waits for
   * the server's answer, and a stall does not count.
   */
  run(gameRef: string, node: MoveNode, onFlag: () => void, ping?: () => Promise<unknown>): () => void {
    const name = `${gameRef} ${node.fen}`;
    if (node !== this.turn) {
      const interrupted = this.turn ? undefined : readStored<Turn>('turn');
      this.spentMs.value = interrupted?.name === name ? interrupted.spentMs : 0;
      this.turn = node;
    }
    this.countedUntil = performance.now();
    this.isRunning.value = true;
    this.skipsStalls = !!ping;
    let state: 'idle' | 'asking' | 'stopped' = 'idle';
    const tick = (): void => {
      if (state === 'stopped') return;
      state = 'idle';
      this.count();
      writeStored('turn', { name, spentMs: this.spentMs.peek() } satisfies Turn);
      if (this.remainingMs(node, node.position.turn) === 0) onFlag();
    };
    const timer = setInterval(() => {
      if (!ping) return tick();
      // A ping fails only with the connection, whose loss stops the clock.
      if (state === 'idle') ping().then(tick, () => undefined);
      state = 'asking';
    }, TICK_MS);
    return () => {
      clearInterval(timer);
      state = 'stopped';
      this.isRunning.value = false;
    };
  }

  /** What the turn that follows `node` has taken so far. */
  spentAfter(node: MoveNode): number {
    const spent = this.spentMs.value;
    return node === this.turn ? spent : 0;
  }

  remainingMs(node: MoveNode, color: Color, spentMs = this.spentAfter(node)): number {
    return Math.max(0, this.atStartOfTurn(node, color) - (node.position.turn === color ? spentMs : 0));
  }

  /** The comment for the move that is now made from `node`. */
  press(node: MoveNode): string {
    this.count();
    const increment = node === this.turn ? this.control.incrementMs : 0;
    const remaining = this.remainingMs(node, node.position.turn) + increment;
    this.spentMs.value = 0;
    return makeComment({ clock: Math.round(remaining / 100) / 10 });
  }

  private count(): void {
    const elapsed = performance.now() - this.countedUntil;
    const isStall = this.skipsStalls && elapsed > STALL_MS;
    if (this.isRunning.peek() && !isStall) this.spentMs.value = this.spentMs.peek() + elapsed;
    this.countedUntil += elapsed;
  }

  private atStartOfTurn(node: MoveNode, color: Color): number {
    for (let move = node; move.parent; move = move.parent) {
      const seconds = move.mover === color ? parseComment(move.comment).clock : undefined;
      if (seconds !== undefined) return seconds * 1000;
    }
    return this.control.initialMs;
  }
}

export function formatClock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = seconds < 10 ? `.${Math.floor((milliseconds % 1000) / 100)}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}
