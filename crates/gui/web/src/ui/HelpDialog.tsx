import type { JSX } from 'preact';
import { Dialog } from './Dialog';

const SHORTCUTS: Record<string, [keys: string, action: string][]> = {
  Everywhere: [
    ['← →', 'A move back or forward'],
    ['↑ ↓', 'The start or the end'],
    ['Nf3 Enter', 'Make a move'],
    ['Ctrl+Z', 'Undo'],
    ['Ctrl+Shift+Z Ctrl+Y', 'Redo'],
    ['Shift+F', 'Flip the board'],
    ['Ctrl+V', 'Paste a FEN or PGN'],
  ],
  Playing: [
    ['U Right-click', 'Take back'],
    ['Shift+H', 'Hint'],
    ['M', 'Move now'],
    ['Shift+G', 'New game'],
  ],
  Analysing: [
    ['Space', 'Play the best move'],
    ['L', 'Engine on or off'],
    ['X', 'Exclude the best move'],
    ['V', 'The next variation'],
    ['Shift+C', 'Comment'],
    ['Delete', 'Delete from this move'],
    ['Right-drag', 'Draw an arrow'],
  ],
};

export function HelpDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Keys and mouse" onClose={onClose}>
      {Object.entries(SHORTCUTS).map(([title, shortcuts]) => (
        <table key={title} class="shortcuts">
          <caption>{title}</caption>
          <tbody>
            {shortcuts.map(([keys, action]) => (
              <tr key={keys}>
                <th scope="row">
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </th>
                <td>{action}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </Dialog>
  );
}
