import { finalScore } from '../analyse/EvalBar';
import { engine } from '../api/connection';
import { INACCURACY_DROP, type ReviewedMove } from '../api/protocol';
import { positionOf } from '../chess/game';
import { whiteChances } from '../chess/score';
import type { MoveNode } from '../chess/tree';
import { plainSettings, preferences } from '../store/preferences';

export interface Attempt {
  uci: string;
  grade: 'best' | 'good' | 'played' | 'bad' | 'shown';
  /** The engine's answer to a bad one. */
  reply?: string;
}

/** Any move about as good as the best one counts. Both get the same search, so that they can be compared. */
export async function judgeAttempt(attempt: MoveNode, fault: ReviewedMove): Promise<Attempt> {
  const { uci } = attempt;
  const best = attempt.parent?.peek(fault.best.uci[0] ?? '');
  if (uci === fault.uci) return { uci, grade: 'played' };
  if (uci === best?.uci || attempt.position.isCheckmate()) return { uci, grade: 'best' };
  const standard = best ? (await assess(best)).chances : 100;
  const { chances, reply } = await assess(attempt);
  return standard - chances < INACCURACY_DROP ? { uci, grade: 'good' } : { uci, grade: 'bad', reply };
}

/** The winning chances of the side that has just moved, and the best reply. */
async function assess(node: MoveNode): Promise<{ chances: number; reply?: string }> {
  const search = {
    position: positionOf(node),
    limits: { nodes: preferences.peek().reviewNodes },
    settings: plainSettings(),
  };
  const answer = finalScore(node) ? undefined : await engine.start({ type: 'play', ...search }).answer;
  const score = finalScore(node) ?? answer?.score;
  const chances = score ? whiteChances(score, node.position.turn) : 50;
  return { chances: node.mover === 'white' ? chances : 100 - chances, reply: answer?.uci ?? undefined };
}
