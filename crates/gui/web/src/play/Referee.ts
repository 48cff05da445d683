import { computed, effect, signal, untracked } from '@preact/signals';
import type { Color } from 'chessops/types';
import { engine, online, server } from '../api/connection';
import type { Job } from '../api/EngineSocket';
import { hasCode } from '../api/http';
import type { Answers, Limits } from '../api/messages';
import { playSound } from '../board/sound';
import { type Ending, endingAt, resignation, resultOf, TIME_FORFEIT, timeout } from '../chess/ending';
import { positionOf } from '../chess/game';
import { spokenMove } from '../chess/speech';
import type { MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { plainSettings, prefer, preferences } from '../store/preferences';
import type { Match } from '../store/state';
import { announce, messageOf } from '../ui/notices';
import { Clock } from './Clock';
import { Lead } from './Lead';

const HINT_LIMITS: Limits = { time_ms: 1000, depth: 20 };
/** For “Move now” in a tab that was not yet searching. */
const HURRIED_LIMITS: Limits = { time_ms: 300 };

let lastGameSearched: OpenGame | undefined;

/** Runs a game against the engine: whose turn it is, the engine's replies, the clock and the end. */
export class Referee {
  readonly clock?: Clock;
  /** The position that the game has reached, wherever the user is looking. */
  readonly last = computed(() => this.game.game.root.end());
  readonly ending = computed(() => endingAt(this.last.value) ?? this.game.match.value?.ending ?? this.declaredEnding());
  readonly isOver = computed(() => !!this.ending.value);
  readonly isEnginesTurn = computed(() => !this.isOver.value && this.last.value.position.turn !== this.match.side);
  readonly isLookingBack = computed(() => !this.isOver.value && this.game.cursor.value !== this.last.value);
  readonly depth = signal(0);
  readonly problem = signal('');
  /** A hint that is still being searched for has no move. */
  readonly hint = signal<{ uci?: string } | undefined>(undefined);
  /** Of the tabs that show this game, one asks for the replies and lets flags fall. */
  private readonly lead = new Lead();
  private search?: Job<Answers['play']>;
  private hurriedAt?: MoveNode;

  constructor(
    readonly game: OpenGame,
    readonly match: Match,
  ) {
    this.clock = match.clock ? new Clock(match.clock) : undefined;
  }

  /** Runs until the returned function is called. */
  start(): () => void {
    this.showLastMove();
    const jobs = [() => this.contend(), () => this.think(), () => this.runClock(), () => this.noteAsLastPlayed()];
    const stops = jobs.map((job) => effect(job));
    return () => stops.forEach((stop) => stop());
  }

  showLastMove(): void {
    this.game.goTo(this.last.peek());
  }

  /** The user's move. */
  play(uci: string): void {
    this.lead.take();
    this.dropFallenFlag();
    this.addMove(uci);
  }

  remainingMs(color: Color): number | undefined {
    const { ending } = this.game.match.value ?? {};
    const spent = ending && (ending.termination === TIME_FORFEIT ? Infinity : (ending.spentMs ?? 0));
    return this.clock?.remainingMs(this.last.value, color, spent);
  }

  /** The user's latest move. */
  moveToTakeBack(): MoveNode | undefined {
    return this.last.value.history().findLast((node) => node.parent && node.mover === this.match.side);
  }

  takeBack(): void {
    const parent = this.moveToTakeBack()?.parent;
    if (!parent) return;
    this.game.edit((game) => {
      // Variations go too, or the first of them would become the game.
      parent.children = [];
      this.declare(undefined);
      game.result = resultOf(endingAt(parent));
      this.game.goTo(parent);
    });
  }

  resign(): void {
    this.finishIfOver(() => this.declare(resignation(this.match.side)));
  }

  moveNow(): void {
    if (!this.isEnginesTurn.peek()) return;
    if (this.search) return this.search.stop();
    this.hurriedAt = this.last.peek();
    this.problem.value = '';
    this.lead.take();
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

  private contend(): () => void {
    const id = this.game.saver.id.value;
    return this.lead.contend(id === undefined ? undefined : `referee.${server().data_dir}\n${id}`);
  }

  private addMove(uci: string, topic?: 'consequence'): void {
    const from = this.last.peek();
    this.finishIfOver(() => {
      const node = from.append(uci);
      if (node && this.clock) node.comment = this.clock.press(from);
      if (this.game.cursor.peek() === from) this.game.goTo(node);
      return node && endingAt(node);
    }, topic);
  }

  private think(): () => void {
    const node = this.last.value;
    const mayThink = !this.isOver.value && online.value && !this.problem.value;
    if (mayThink && this.isEnginesTurn.value && this.lead.isMine.value) untracked(() => this.askForReply(node));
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
    this.search = engine.start({ type: 'play', elo, book, new_game: isNewGame, ...search }, (event) => {
      if (event.type === 'info') this.depth.value = event.depth;
    });
    this.search.answer.then(
      ({ uci }) => this.addMove(uci, 'consequence'),
      (error: unknown) => hasCode(error, 'offline') || (this.problem.value = messageOf(error)),
    );
  }

  private limitsAt(node: MoveNode): Limits {
    const { clock, moveMs, depth } = this.match;
    if (node === this.hurriedAt) return { ...HURRIED_LIMITS, depth };
    if (!clock || !this.clock) return { time_ms: moveMs, depth };
    const remaining = Math.max(1, Math.floor(this.clock.remainingMs(node, node.position.turn)));
    return { clock: { remaining_ms: remaining, increment_ms: clock.incrementMs } };
  }

  /** The clocks start once each side has moved, and wait while the engine cannot play. */
  private runClock(): (() => void) | undefined {
    const node = this.last.value;
    if (!node.parent?.parent || this.isOver.value || !online.value || this.problem.value) return undefined;
    const onFlag = (): unknown => this.lead.isMine.peek() && this.dropFallenFlag();
    const ping = this.isEnginesTurn.value ? () => engine.start({ type: 'ping' }).answer : undefined;
    return untracked(() => this.clock?.run(this.game.ref, node, onFlag, ping));
  }

  private dropFallenFlag(): void {
    const { position } = this.last.peek();
    if (!this.clock?.isRunning.peek() || this.remainingMs(position.turn) !== 0) return;
    this.finishIfOver(() => this.declare(timeout(position, position.turn)), 'consequence');
  }

  private declare(ending: Ending | undefined): Ending | undefined {
    const { tags } = this.game.game;
    const spentMs = this.clock && Math.round(this.clock.spentAfter(this.last.peek()));
    this.game.match.value = { ...this.match, ending: ending && { ...ending, spentMs } };
    if (ending?.termination) tags.set('Termination', ending.termination);
    else tags.delete('Termination');
    return ending;
  }

  /** Makes a change that may end the game, unless it has ended already. */
  private finishIfOver(change: () => Ending | undefined, topic?: 'consequence'): void {
    if (this.isOver.peek()) return;
    this.game.edit((game) => (game.result = resultOf(change())), topic);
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
    if (id && !this.isOver.value && id !== preferences.peek().lastPlayed) prefer({ lastPlayed: id });
  }
}
