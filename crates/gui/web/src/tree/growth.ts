import { signal } from '@preact/signals';
import { EngineSocket } from '../api/EngineSocket';
import { hasCode } from '../api/http';
import { positionOf } from '../chess/game';
import type { MoveNode } from '../chess/tree';
import { analysisSettings } from '../store/preferences';
import { messageOf, notify } from '../ui/notices';

export interface Growth {
  root: MoveNode;
  searches: number;
  nodes: number;
  stop: () => void;
}

/** The growing that is under way. It has an engine of its own, so it goes on wherever the user looks. */
export const growth = signal<Growth | undefined>(undefined);

/** Counts the changes that this page has made to the tree. */
export const treeVersion = signal(0);

/** The nodes for each search, and what a ply costs in centipawns. */
export const growthSettings = signal({ nodes: 300_000, width: 10 });

export function noteTreeChange(): void {
  treeVersion.value = treeVersion.peek() + 1;
}

export async function grow(root: MoveNode): Promise<void> {
  const socket = new EngineSocket();
  const request = { position: positionOf(root), settings: analysisSettings(), ...growthSettings.peek() };
  const { answer, stop } = socket.start({ type: 'grow', ...request }, (event) => {
    if (event.type !== 'growing') return;
    growth.value = { root, searches: event.searches, nodes: event.nodes, stop };
    noteTreeChange();
  });
  growth.value = { root, searches: 0, nodes: 0, stop };
  try {
    if (!(await answer).stopped) notify('The tree is complete: no search could change its choice.');
  } catch (error) {
    notify(hasCode(error, 'offline') ? 'The tree stopped growing, since the connection was lost.' : messageOf(error));
  } finally {
    socket.close();
    growth.value = undefined;
  }
}
