import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { LiveAnalysis } from '../analyse/useLiveAnalysis';
import { call } from '../api/http';
import type { TreeMark, TreeView } from '../api/protocol';
import { useAnswer } from '../api/useAnswer';
import { positionOf } from '../chess/game';
import type { MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { Problem } from '../ui/controls';
import { messageOf } from '../ui/notices';
import { GrowControls } from './GrowControls';
import { noteTreeChange, treeVersion } from './growth';
import { MarkedMoves, TreeMoves } from './TreeMoves';

/** A long analysis is written to the tree as it goes, so the panel looks again this often. */
const REFRESH_MS = 3000;

interface Props {
  game: OpenGame;
  node: MoveNode;
  live: LiveAnalysis;
}

/** A position's moves, with the scores that every search below them backs up. */
export function TreePanel({ game, node, live }: Props): JSX.Element {
  const freshness = [treeVersion.value, live.isDone, Math.floor((live.info?.time_ms ?? 0) / REFRESH_MS)].join();
  const { value, problem } = useAnswer(
    () => call<TreeView>('POST', '/tree', { position: positionOf(node) }),
    [node],
    freshness,
  );
  const refusal = useSignal<{ node: MoveNode; text: string } | undefined>(undefined);

  function mark(uci: string, mark: TreeMark): void {
    refusal.value = undefined;
    call('POST', '/tree/marks', { position: positionOf(node), uci, mark }).then(
      noteTreeChange,
      (error: unknown) => (refusal.value = { node, text: messageOf(error) }),
    );
  }

  const own = node.children.filter(({ uci }) => value && !isListed(value, uci));
  return (
    <div class="tree-panel">
      <GrowControls node={node} view={value} />
      <Problem text={problem ?? (refusal.value?.node === node ? refusal.value.text : undefined)} />
      {value && (
        <div class="tree-moves">
          <TreeMoves node={node} view={value} onMark={mark} onPlay={(ucis) => game.playLine(ucis)} />
          <MarkedMoves view={value} own={own} onMark={mark} />
        </div>
      )}
    </div>
  );
}

function isListed({ moves, waiting, banned }: TreeView, uci: string): boolean {
  return [...moves, ...waiting, ...banned].some((move) => move.uci === uci);
}
