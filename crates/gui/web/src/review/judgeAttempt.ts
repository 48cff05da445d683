import { finalScore } from '../analyse/EvalBar';
import { engine } from '../api/connection';
import { INACCURACY_DROP, type ReviewedMove } from '../api/protocol';
import { positionOf } from '../chess/game';
import { whiteChances } from '../chess/score';
import type { MoveNode } from '../chess/tree';
import { plainSettings, preferences } from '../store/preferences';

export type Grade = 'best' | 'good' | 'played' | 'bad';

/** Any move about as good as the best one counts. Both get the same search, so that they can be compared. */
export async function judgeAttempt(attempt: MoveNode, fault: ReviewedMove): Promise<Grade> {
  const best = attempt.parent?.peek(fault.best?.uci[0] ?? '');
  if (attempt.uci === fault.uci) return 'played';
  if (attempt.uci === best?.uci || attempt.position.isCheckmate()) return 'best';
  const drop = (best ? await moversChances(best) : 100) - (await moversChances(attempt));
  return drop < INACCURACY_DROP ? 'good' : 'bad';
}

async function moversChances(node: MoveNode): Promise<number> {
  const search = {
    position: positionOf(node),
    limits: { nodes: preferences.peek().reviewNodes },
    settings: plainSettings(),
  };
  const score = finalScore(node) ?? (await engine.start({ type: 'play', ...search }).answer).score;
  const chances = score ? whiteChances(score, node.position.turn) : 50;
  return node.mover === 'white' ? chances : 100 - chances;
}
