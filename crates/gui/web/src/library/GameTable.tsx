import type { JSX } from 'preact';
import type { Summary } from '../api/types';
import { prettyResult } from '../chess/ending';
import { known, knownDate, titleOf } from '../chess/game';
import { formatAccuracy } from '../ui/format';
import { addressOf } from '../ui/route';
import { DEFAULT_SORT, search, tick, ticked } from './search';

/** Each heading's class, and its buttons with the order that a first click gives. */
const HEADINGS: [string, ...[label: string, sort: string][]][] = [
  ['players', ['White', 'white'], ['Black', 'black']],
  ['optional ratings', ['Ratings', '-elo']],
  ['short', ['Result', 'result']],
  ['optional', ['Opening', 'opening']],
  ['optional', ['Event', 'event']],
  ['optional date', ['Date', '-date']],
  ['optional short', ['Moves', '-plies']],
  ['date', ['Accuracy', '-accuracy']],
];

export function GameTable({ games }: { games: Summary[] }): JSX.Element {
  const ids = games.map(({ id }) => id);
  const isAllTicked = ids.every((id) => ticked.value.has(id));
  return (
    <table class="card games" aria-label="Games">
      <thead>
        <tr>
          <th class="tick">
            <input
              type="checkbox"
              aria-label="Select all on this page"
              checked={isAllTicked}
              onChange={() => tick(ids, !isAllTicked)}
            />
          </th>
          {HEADINGS.map(([kind, ...buttons], index) => (
            <Heading key={index} kind={kind} buttons={buttons} />
          ))}
        </tr>
      </thead>
      <tbody>
        {games.map((game) => (
          <Row key={game.id} game={game} />
        ))}
      </tbody>
    </table>
  );
}

function reverse(sort: string): string {
  return sort.startsWith('-') ? sort.slice(1) : `-${sort}`;
}

/** A second click turns the order round, and a third goes back to the last changed first. */
function Heading({ kind, buttons }: { kind: string; buttons: [string, string][] }): JSX.Element {
  const { sort } = search.value;
  const isSortedBy = (first: string): boolean => sort === first || sort === reverse(first);
  const direction = sort.startsWith('-') ? 'descending' : 'ascending';
  const next = (first: string): string => (sort === first ? reverse(first) : isSortedBy(first) ? DEFAULT_SORT : first);
  return (
    <th class={kind} aria-sort={buttons.some(([, first]) => isSortedBy(first)) ? direction : undefined}>
      {buttons.map(([label, first]) => (
        <button
          key={label}
          type="button"
          class={isSortedBy(first) ? direction : undefined}
          title={`Sort by ${label.toLowerCase()}`}
          onClick={() => (search.value = { ...search.peek(), sort: next(first), offset: 0 })}
        >
          {label}
        </button>
      ))}
    </th>
  );
}

function Row({ game }: { game: Summary }): JSX.Element {
  const { id, opening, accuracy, ply, damaged } = game;
  const title = titleOf(game);
  const address = addressOf(accuracy ? 'review' : 'analyse', id, ply);
  const isTicked = ticked.value.has(id);
  const openingName = opening ? `${opening.eco} ${opening.name}` : game.variant === 'chess960' ? 'Chess960' : '';
  const ratings = [game.white_elo, game.black_elo];

  function onClick({ target }: MouseEvent): void {
    if (!damaged && target instanceof Element && !target.closest('a, .tick')) location.hash = address;
  }

  return (
    <tr class={isTicked ? 'selected' : undefined} onClick={onClick}>
      <td class="tick">
        <input
          type="checkbox"
          aria-label={`Select ${title}`}
          checked={isTicked}
          onChange={() => tick([id], !isTicked)}
        />
      </td>
      <td title={damaged ? 'Delete this game, or import its file again to mend it' : title}>
        {damaged ? <span class="problem">Damaged: {title}</span> : <a href={address}>{title}</a>}
        <small>{[knownDate(game.date), openingName].filter(Boolean).join(' · ')}</small>
      </td>
      <td class="optional">{ratings.some(Boolean) && ratings.map((elo) => elo ?? '?').join(' · ')}</td>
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
