import type { Color } from 'chessops/types';
import { type Score, WIN_CURVE } from '../api/protocol';

/** A review holds its centipawns to this, so anything from here on is a tablebase's verdict. */
const TABLEBASE_WIN = 10_000;

export function formatPawns(centipawns: number, digits = 2): string {
  const size = (Math.abs(centipawns) / 100).toFixed(digits);
  if (Number(size) === 0) return size;
  return (centipawns > 0 ? '+' : '−') + size;
}

export function formatScore(score: Score, digits = 2): string {
  if ('mate' in score) return score.mate === 0 ? '#' : `#${score.mate}`.replace('-', '−');
  if (Math.abs(score.cp) >= TABLEBASE_WIN) return score.cp > 0 ? '+TB' : '−TB';
  return formatPawns(score.cp, digits);
}

/** White's chances from 0 to 100, on the review's curve. `turn` tells who is mated when the mate is on the board. */
export function whiteChances(score: Score, turn: Color): number {
  if ('mate' in score) return score.mate > 0 || (score.mate === 0 && turn === 'black') ? 100 : 0;
  const { ceiling, percents } = WIN_CURVE;
  const place = ((Math.max(-ceiling, Math.min(ceiling, score.cp)) + ceiling) / (2 * ceiling)) * (percents.length - 1);
  const [below = 50, above = below] = percents.slice(Math.floor(place));
  return below + (above - below) * (place % 1);
}
