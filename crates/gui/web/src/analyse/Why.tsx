import type { Color } from 'chessops/types';
import { parseSquare } from 'chessops/util';
import type { JSX } from 'preact';
import type { Explanation } from '../api/types';
import type { Answer } from '../api/useAnswer';
import { placeOn } from '../board/squares';
import { formatPawns } from '../chess/score';
import { Problem } from '../ui/controls';

export function Why({ answer: { value, problem } }: { answer: Answer<Explanation> }): JSX.Element {
  if (!value) return <Problem text={problem} />;
  const total = (name: string, centipawns: number): JSX.Element => (
    <tr>
      <th scope="row" colSpan={3}>
        {name}
      </th>
      <td>{formatPawns(centipawns)}</td>
    </tr>
  );
  return (
    <div class="why">
      {value.threats.map(({ text }) => (
        <p key={text} class="threat">
          {text}
        </p>
      ))}
      <table aria-label="Terms of the evaluation">
        <thead>
          <tr>
            <th>In pawns</th>
            <th>White</th>
            <th>Black</th>
            <th>Net</th>
          </tr>
        </thead>
        <tbody>
          {value.terms.map(({ name, white, black, total }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td class="muted">{formatPawns(white).replace('+', '')}</td>
              <td class="muted">{formatPawns(black).replace('+', '')}</td>
              <td>{formatPawns(total)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          {total('Classical evaluation', value.classical)}
          {total('Network', value.network)}
        </tfoot>
      </table>
      <p class="hint">
        The table is the first impression, before any search. The board shows how much each side would lose without that
        piece.
        {value.in_check && ' The king is in check, so these numbers say little.'}
      </p>
    </div>
  );
}

export function PieceWorths({
  explanation,
  orientation,
}: {
  explanation: Explanation;
  orientation: Color;
}): JSX.Element {
  return (
    <ul class="overlay worths" aria-label="Worth of each piece">
      {explanation.pieces.map(({ square, piece, worth }) => {
        if (worth === null || piece.toLowerCase() === 'k') return null;
        const isWhite = piece === piece.toUpperCase();
        const pawns = formatPawns(isWhite ? worth : -worth, 1).replace('+', '');
        return (
          <li key={square} aria-label={`${square}: ${pawns}`} style={placeOn(parseSquare(square) ?? 0, orientation)}>
            <span class={isWhite ? 'white' : 'black'}>{pawns}</span>
          </li>
        );
      })}
    </ul>
  );
}
