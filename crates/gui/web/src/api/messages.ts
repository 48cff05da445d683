/** The messages of the engine's socket. */

import type { Message, ReviewRequest, Task } from './protocol';

export type { EngineLine, Limits, Proved, ProverProgress, ReviewProgress, Settings } from './protocol';

type OfType<Type extends Message['type']> = Extract<Message, { type: Type }>;
type WithDefaults<T> = T extends { type: string } ? Pick<T, 'type'> & Partial<T> : never;

export type Request = WithDefaults<Task> | { type: 'ping' };
export type ReviewOrder = Partial<Pick<ReviewRequest, 'games' | 'filter' | 'again'>>;
export type Info = OfType<'info'>;
export type Find = OfType<'find'>;

/** The last answer to each kind of request. */
export interface Answers {
  play: OfType<'move'>;
  analyse: OfType<'done'>;
  review: OfType<'done'>;
  grow: OfType<'done'>;
  prove: OfType<'proved'>;
  problem: OfType<'solved'>;
  ping: OfType<'pong'>;
  save: OfType<'saved'>;
}

/** What a job sends while it runs. */
export type JobEvent = Exclude<Message, Answers[keyof Answers] | OfType<'error' | 'notice'>>;
