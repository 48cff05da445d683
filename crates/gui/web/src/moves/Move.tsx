import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { glyphOf, hasMoveGlyph } from '../chess/glyphs';
import { formatScore } from '../chess/score';
import { spokenMove } from '../chess/speech';
import type { MoveNode } from '../chess/tree';
import { symbolOf } from '../review/judgements';
import type { OpenGame } from '../store/OpenGame';
import { classes } from '../ui/format';

interface Props {
  game: OpenGame;
  node: MoveNode;
  numbered?: boolean;
  showsReview?: boolean;
}

export function Move({ game, node, numbered, showsReview }: Props): JSX.Element {
  // Stepping through a game thus redraws two moves, and not all of them.
  const isCurrent = useMemo(() => computed(() => game.cursor.value === node), [game, node]).value;
  void game.game;
  const verdict = showsReview ? game.verdicts.value.get(node) : undefined;
  const judgement = verdict?.judgement;
  const glyphs = node.nags.map(glyphOf);
  const judged = verdict && !hasMoveGlyph(node.nags) ? symbolOf(verdict) : '';
  return (
    <button
      class={classes('move', judgement)}
      aria-label={classes(node.number, spokenMove(node.san), judgement)}
      title={glyphs.map(({ name }) => name).join(', ') || undefined}
      aria-current={isCurrent}
      tabIndex={isCurrent ? 0 : -1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => game.goTo(node)}
    >
      {numbered && <small>{node.number}</small>}
      <span class="san">{node.san + judged + glyphs.map(({ symbol }) => symbol).join('')}</span>
      {verdict && <small>{formatScore(verdict.score, 1)}</small>}
    </button>
  );
}
