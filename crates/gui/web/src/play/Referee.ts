import { computed, effect, signal, untracked } from '@preact/signals';
import { engine, online } from '../api/connection';
import type { Job } from '../api/EngineSocket';
import { hasCode } from '../api/http';
import type { Answers, Limits } from '../api/messages';
import { playSound } from '../board/sound';
import { proseOf } from '../chess/comments';
import { type Ending, endingAt, resignation, resultOf, timeout } from '../chess/ending';
import { positionOf } from '../chess/game';
import { spokenMove } from '../chess/speech';
import type { MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { plainSettings, prefer, preferences } from '../store/preferences';
import type { Match } from '../store/state';
import { announce, messageOf, notify } from '../ui/notices';
import { Clock } from './Clock';

const HINT_LIMITS: Limits = { time_ms: 1000, depth: 20 };

let lastGameSearched: OpenGame | undefined;

/** Runs a game against the engine: whose turn it is, the engine's replies, the clock and the end. */
export class Referee {
  readonly clock?: Clock;
  /** The position that the game has reached, wherever the user is looking. */
  readonly last = computed(() => this.game.game.root.end());
  readonly ending = computed(() => endingAt(this.last.value) ?? this.game.match.value?.ending ?? this.declaredEnding());
  readonly isOver = computed(() => !!this.ending.value);
  readonly isEnginesTurn = computed(() => !this.isOver.value && this.last.value.position.turn !== this.match.side);
  readonly depth = signal(0);
  readonly problem = signal('');
  /** A hint that is still being searched for has no move. */
  readonly hint = signal<{ uci?: string } | undefined>(undefined);
  private search?: Job<Answers['play']>;

  constructor(
    readonly game: OpenGame,
    readonly match: Match,
  ) {
    this.clock = match.clock ? new Clock(match.clock) : undefined;
  }

  /** Runs until the returned function is called. */
  start(): () => void {
    this.game.goTo(this.last.peek());
    this.game.isFollowing.value = false;
    const stops = [effect(() => this.think()), effect(() => this.runClock()), effect(() => this.noteAsLastPlayed())];
    return () => stops.forEach((stop) => stop());
  }

  play(uci: string): void {
    const from = this.last.peek();
    if (this.isOver.peek()) return;
    this.finishIfOver(() => {
      const node = from.append(uci);
      if (node && this.clock) node.comment = this.clock.press(from);
      if (this.game.cursor.peek() === from) this.game.goTo(node);
      return node && endingAt(node);
    });
  }

  /** The user's latest move. */
  moveToTakeBack(): MoveNode | undefined {
    return this.last.value.history().findLast((node) => node.parent && node.mover === this.match.side);
  }

  takeBack(): void {
    const parent = this.moveToTakeBack()?.parent;
    if (!parent) return;
    const { children } = parent;
    const { ending } = this.game.match.peek() ?? {};
    const losesMoreThanMoves = this.isOver.peek() || hasNotesAfter(parent);
    // Variations go too, or the first of them would become the game.
    this.rewrite(parent, [], undefined);
    if (losesMoreThanMoves) notify('Taken back.', { label: 'Undo', run: () => this.rewrite(parent, children, ending) });
  }

  resign(): void {
    this.end(resignation(this.match.side));
  }

  moveNow(): void {
    if (!this.isEnginesTurn.peek()) return;
    this.problem.value = '';
    this.game.isFollowing.value = false;
    this.search?.stop();
  }

  askForHint(): void {
    if (this.isOver.peek() || this.isEnginesTurn.peek() || this.hint.peek()) return;
    const node = this.last.peek();
    this.game.goTo(node);
    this.hint.value = {};
    this.search = engine.start({
      type: 'play',
      position: positionOf(node),
      limits: HINT_LIMITS,
      settings: plainSettings(),
    });
    this.search.answer.then(
      ({ uci }) => {
        this.hint.value = { uci };
        announce(`Hint: ${spokenMove(node.peek(uci)?.san ?? uci)}`);
      },
      (error: unknown) => {
        this.hint.value = undefined;
        throw error;
      },
    );
  }

  private think(): () => void {
    const node = this.last.value;
    const isOver = this.isOver.value;
    const mayThink = online.value && !this.game.isFollowing.value && !this.problem.value;
    if (!isOver && mayThink && this.isEnginesTurn.value) untracked(() => this.askForReply(node));
    return () => {
      this.search?.cancel();
      this.search = undefined;
      this.hint.value = undefined;
      this.depth.value = 0;
    };
  }

  private askForReply(node: MoveNode): void {
    const { elo, book } = this.match;
    const isNewGame = lastGameSearched !== this.game;
    lastGameSearched = this.game;
    const search = { position: positionOf(node), limits: this.limitsAt(node), settings: plainSettings() };
    this.search = engine.start({ type: 'play', elo, book, new_game: isNewGame, ...search }, (news) => {
      if (news.type === 'info') this.depth.value = news.depth;
    });
    this.search.answer.then(
      ({ uci }) => this.play(uci),
      (error: unknown) => hasCode(error, 'offline') || (this.problem.value = messageOf(error)),
    );
  }

  private limitsAt(node: MoveNode): Limits {
    const { clock, moveMs, depth } = this.match;
    if (!clock || !this.clock) return { time_ms: moveMs, depth };
    const remaining = Math.max(1, Math.floor(this.clock.remainingMs(node, node.position.turn)));
    return { clock: { remaining_ms: remaining, increment_ms: clock.incrementMs } };
  }

  /** The clocks start once each side has moved, and wait while the engine cannot play. */
  private runClock(): (() => void) | undefined {
    const node = this.last.value;
    if (!node.parent?.parent || this.isOver.value || !online.value || this.problem.value) return undefined;
    const onFlag = (): void => {
      if (!this.game.isFollowing.peek()) this.end(timeout(node.position, node.position.turn));
    };
    return untracked(() => this.clock?.run(this.game.ref, node, onFlag));
  }

  private end(ending: Ending): void {
    if (!this.isOver.peek()) this.finishIfOver(() => this.declare(ending));
  }

  private declare(ending: Ending | undefined): Ending | undefined {
    const { tags } = this.game.game;
    this.game.match.value = { ...this.match, ending };
    if (ending?.termination) tags.set('Termination', ending.termination);
    else tags.delete('Termination');
    return ending;
  }

  private rewrite(node: MoveNode, children: MoveNode[], ending: Ending | undefined): void {
    this.game.edit((game) => {
      node.children = children;
      game.result = resultOf(this.declare(ending) ?? endingAt(node.end()));
      this.game.goTo(node.end());
    });
  }

  private finishIfOver(change: () => Ending | undefined): void {
    this.game.edit((game) => (game.result = resultOf(change())));
    if (this.isOver.peek()) playSound('end');
  }

  /** A result that was entered among the game's details. */
  private declaredEnding(): Ending | undefined {
    const { result } = this.game.game;
    if (result === '*') return undefined;
    return { winner: ({ '1-0': 'white', '0-1': 'black' } as const)[result], reason: 'The result was entered' };
  }

  private noteAsLastPlayed(): void {
    const id = this.game.saver.id.value;
    if (id && id !== preferences.peek().lastPlayed) prefer({ lastPlayed: id });
  }
}

function hasNotesAfter(node: MoveNode): boolean {
  return node.continuation().some(({ parent, comment }) => proseOf(comment) || parent?.children.length !== 1);
}
