import type { JSX } from 'preact';
import { online } from '../api/connection';
import type { TreeView } from '../api/protocol';
import type { MoveNode } from '../chess/tree';
import { Button, Choice } from '../ui/controls';
import { compact, count } from '../ui/format';
import { grow, growth, growthSettings } from './growth';

const NODES: [number, string][] = [
  [300_000, '300K'],
  [3_000_000, '3M'],
  [30_000_000, '30M'],
];

const WIDTHS: [number, string][] = [
  [3, 'Deep'],
  [10, 'Even'],
  [30, 'Wide'],
];

export function GrowControls({ node, view }: { node: MoveNode; view: TreeView | undefined }): JSX.Element {
  const running = growth.value;
  const settings = growthSettings.value;
  const change = (changes: Partial<typeof settings>): unknown => (growthSettings.value = { ...settings, ...changes });
  return (
    <>
      <header>
        {running ? (
          <Button icon="pause" label="Stop" tip="Stop growing the tree" onClick={running.stop} />
        ) : (
          <Button
            icon="play"
            label="Grow"
            kind="primary"
            tip="Search the lines that could change the choice here, until you stop it"
            disabled={!online.value || !node.position.hasDests()}
            onClick={() => grow(node)}
          />
        )}
        <div class="progress-text">
          <span data-testid="tree-size">{view && count(view.positions, 'position')}</span>
          <small>{view && `${compact(view.nodes)} nodes`}</small>
        </div>
      </header>
      {running ? (
        <p class="muted" role="status">
          Growing {running.root === node ? 'here' : `from ${running.root.label}`}:{' '}
          {count(running.searches, 'search', 'searches')}
        </p>
      ) : (
        <details>
          <summary>How it grows</summary>
          <Choice
            label="Nodes a search"
            value={settings.nodes}
            options={NODES}
            onChange={(nodes) => change({ nodes })}
          />
          <Choice label="Shape" value={settings.width} options={WIDTHS} onChange={(width) => change({ width })} />
        </details>
      )}
    </>
  );
}
