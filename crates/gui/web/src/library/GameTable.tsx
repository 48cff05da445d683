import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Summary } from '../api/types';
import { prettyResult } from '../chess/ending';
import { known, knownDate, titleOf } from '../chess/game';
import { formatAccuracy } from '../ui/format';
import { addressOf } from '../ui/route';

export function GameTable({ games, selection }: { games: Summary[]; selection: Signal<number[]> }): JSX.Element {
  const isAllSelected = games.every(({ id }) => selection.value.includes(id));
  return (
    <table class="card games" aria-label="Games">
      <thead>
        <tr>
          <th class="tick">
            <input
              type="checkbox"
              aria-label="Select all on this page"
              checked={isAllSelected}
              onChange={() => (selection.value = isAllSelected ? [] : games.map(({ id }) => id))}
            />
          </th>
          <th>Players</th>
          <th class="short">Result</th>
          <th class="optional">Opening</th>
          <th class="optional">Event</th>
          <th class="optional date">Date</th>
          <th class="optional short">Moves</th>
          <th class="date">Accuracy</th>
        </tr>
      </thead>
      <tbody>
        {games.map((game) => (
          <Row key={game.id} game={game} selection={selection} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ game, selection }: { game: Summary; selection: Signal<number[]> }): JSX.Element {
  const { id, opening, accuracy } = game;
  const title = titleOf(game);
  const address = addressOf(accuracy ? 'review' : 'analyse', id);
  const isSelected = selection.value.includes(id);
  const toggle = (): unknown =>
    (selection.value = isSelected ? selection.value.filter((other) => other !== id) : [...selection.value, id]);
  const openingName = opening ? `${opening.eco} ${opening.name}` : game.variant === 'chess960' ? 'Chess960' : '';

  function onClick({ target }: MouseEvent): void {
    if (target instanceof Element && !target.closest('a, .tick')) location.hash = address;
  }

  return (
    <tr class={isSelected ? 'selected' : undefined} onClick={onClick}>
      <td class="tick">
        <input type="checkbox" aria-label={`Select ${title}`} checked={isSelected} onChange={toggle} />
      </td>
      <td title={title}>
        <a href={address}>{title}</a>
        <small>{[knownDate(game.date), openingName].filter(Boolean).join(' · ')}</small>
      </td>
      <td>{prettyResult(game.result)}</td>
      <td class="optional" title={openingName}>
        {openingName}
      </td>
      <td class="optional" title={game.event}>
        {known(game.event)}
      </td>
      <td class="optional">{knownDate(game.date)}</td>
      <td class="optional">{Math.ceil(game.plies / 2)}</td>
      <td>{accuracy && `${formatAccuracy(accuracy.white)} · ${formatAccuracy(accuracy.black)}`}</td>
    </tr>
  );
}
