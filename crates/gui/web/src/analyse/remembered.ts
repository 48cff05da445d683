import type { Info } from '../api/messages';

interface Results {
  info?: Info;
  remembered?: Info;
}

interface Shown {
  info?: Info;
  catchingUp?: Pick<Info, 'completed_depth'>;
}

/** A remembered result stands until the running search is as deep, which meanwhile fills the lines that it lacks. */
export function deeperOf({ info, remembered }: Results, count: number): Shown {
  if (!remembered || (info && outranks(info, remembered))) return { info };
  const isNew = ({ uci }: Info['lines'][number]): boolean => remembered.lines.every((line) => line.uci[0] !== uci[0]);
  const lines = [...remembered.lines, ...(info?.lines.filter(isNew) ?? [])].slice(0, count);
  const verified = Math.max(remembered.verified_depth, info?.verified_depth ?? 0);
  return {
    info: { ...remembered, lines, verified_depth: verified, fortress: !!info?.fortress },
    catchingUp: { completed_depth: info?.completed_depth ?? 0 },
  };
}

/** A mate is a fact at any depth, so it outranks any other score, and a slower mate. */
function outranks(live: Info, remembered: Info): boolean {
  const [now, before] = [movesToMate(live), movesToMate(remembered)];
  return now === before ? live.completed_depth >= remembered.completed_depth : now < before;
}

function movesToMate({ lines }: Info): number {
  const score = lines[0]?.score;
  return score && 'mate' in score ? Math.abs(score.mate) : Infinity;
}
