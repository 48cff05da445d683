import type { DrawShape } from '@lichess-org/chessground/draw';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { call, query } from '../api/http';
import type { Explanation, Exploration } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { Board } from '../board/Board';
import { arrow } from '../board/squares';
import { withDrawings } from '../chess/comments';
import { positionOf } from '../chess/game';
import type { MoveNode } from '../chess/tree';
import { MoveTools } from '../moves/MoveTools';
import { MoveTree } from '../moves/MoveTree';
import { Navigation } from '../moves/Navigation';
import { ProofView } from '../proof/ProofView';
import { demonstrationAt, endDemonstration, punishmentArrows } from '../review/demonstration';
import { EvalGraph } from '../review/EvalGraph';
import { JudgementBadge } from '../review/judgements';
import { RetryView, wasRetrying } from '../review/RetryView';
import { ReviewCard } from '../review/ReviewCard';
import { usable } from '../library/search';
import { libraryVersion } from '../store/changes';
import type { OpenGame } from '../store/OpenGame';
import { preferences } from '../store/preferences';
import { TreePanel } from '../tree/TreePanel';
import { Stage } from '../ui/Stage';
import { Tabs } from '../ui/Tabs';
import { EnginePanel } from './EnginePanel';
import { EvalBar } from './EvalBar';
import { Explorer, explorerFilter } from './Explorer';
import { GameCard } from './GameCard';
import { SavedAnalyses } from './SavedAnalyses';
import { type LiveAnalysis, useLiveAnalysis } from './useLiveAnalysis';
import { PieceWorths, Why } from './Why';

const TOOLS = ['Openings', 'Why?', 'Tree', 'Saved'] as const;

type Takeover = 'proof' | 'retry';

interface Props {
  game: OpenGame;
  isReview: boolean;
}

/** Analysis and review are one board with different tools beside it. A proof or an exercise takes the board over. */
export function AnalyseView({ game, isReview }: Props): JSX.Element {
  const takeover = useSignal<Takeover | undefined>(wasRetrying(game) ? 'retry' : undefined);
  const leave = (): unknown => (takeover.value = undefined);
  if (takeover.value === 'proof') return <ProofView game={game} onClose={leave} />;
  if (takeover.value === 'retry') return <RetryView game={game} onClose={leave} />;
  return <AnalysisBoard game={game} isReview={isReview} onEnter={(mode) => (takeover.value = mode)} />;
}

function AnalysisBoard({ game, isReview, onEnter }: Props & { onEnter: (mode: Takeover) => void }): JSX.Element {
  const tool = useSignal<(typeof TOOLS)[number]>('Openings');
  const node = game.cursor.value;
  const orientation = game.orientation.value;
  const verdict = game.verdicts.value.get(node);
  const live = useLiveAnalysis(node);
  const { bookPath } = preferences.value;
  const filter = usable(explorerFilter.value);
  const exploration = useAnswer(
    () => call<Exploration>('POST', '/explore', { position: positionOf(node), book_path: bookPath, filter }),
    [node, bookPath],
    `${query(filter)} ${libraryVersion.value}`,
  );
  const asksWhy = !isReview && tool.value === 'Why?';
  const explanation = useAnswer(
    () => (asksWhy ? call<Explanation>('POST', '/explain', { position: positionOf(node) }) : undefined),
    [node, asksWhy],
  );

  const play = (uci: string): void => game.playLine([uci]);
  const frame = demonstrationAt(node);
  const judged =
    isReview && verdict?.judgement && node.parent
      ? [...arrow(node.parent, verdict.best.uci[0], 'better'), ...punishmentArrows(node, verdict.explanation)]
      : [];
  return (
    <Stage
      kind={isReview ? 'review' : 'analyse'}
      board={
        <div class="with-bar" onPointerDown={endDemonstration}>
          <Board
            node={frame?.node ?? node}
            orientation={orientation}
            movable={frame ? undefined : 'both'}
            arrows={frame?.arrows ?? [...engineArrows(node, live), ...judged]}
            onMove={play}
            onDraw={(drawings) => game.edit(() => (node.comment = withDrawings(node.comment, drawings)))}
          >
            {verdict && !frame && <JudgementBadge node={node} verdict={verdict} orientation={orientation} />}
            {explanation.value && <PieceWorths explanation={explanation.value} orientation={orientation} />}
          </Board>
          <EvalBar node={node} score={live.info?.lines[0]?.score ?? verdict?.score} orientation={orientation} />
        </div>
      }
      controls={
        <>
          <Navigation game={game} onMove={play} />
          {isReview && <EvalGraph game={game} />}
        </>
      }
      panel={
        <>
          <EnginePanel game={game} node={node} live={live} onProve={() => onEnter('proof')} />
          <section class="card moves-card">
            <MoveTree game={game} annotated hint="Move the pieces, or paste or drop a FEN or a PGN." />
            <MoveTools game={game} />
          </section>
        </>
      }
      side={
        <>
          <GameCard game={game} opening={exploration.value && (exploration.value.opening ?? null)} />
          {isReview ? (
            <ReviewCard game={game} onRetry={() => onEnter('retry')} />
          ) : (
            <Tabs label="Tools" names={TOOLS} chosen={tool.value} onChoose={(name) => (tool.value = name)}>
              {tool.value === 'Openings' && <Explorer fen={node.fen} answer={exploration} onPlay={play} />}
              {tool.value === 'Why?' && <Why answer={explanation} />}
              {tool.value === 'Tree' && <TreePanel game={game} node={node} live={live} />}
              {tool.value === 'Saved' && <SavedAnalyses game={game} />}
            </Tabs>
          )}
        </>
      }
    />
  );
}

function engineArrows(node: MoveNode, { info, finds, exclude }: LiveAnalysis): DrawShape[] {
  if (!preferences.value.arrows) return [];
  const found = finds.find(({ kind }) => kind === 'mate')?.uci[0];
  const lines = (info?.lines ?? []).map(({ uci }, rank) =>
    uci[0] === found ? [] : arrow(node, uci[0], rank === 0 ? 'best' : 'other'),
  );
  return [...exclude.map((uci) => arrow(node, uci, 'excluded')), ...lines, arrow(node, found, 'verified')].flat();
}
