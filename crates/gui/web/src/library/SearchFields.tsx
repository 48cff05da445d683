import type { JSX } from 'preact';
import { query } from '../api/http';
import type { Filter } from '../api/types';
import { Button } from '../ui/controls';
import { hasPlayer, searchFor, usable } from './search';

interface Props {
  filter: Filter;
  name: keyof Filter;
  label: string;
  onChange: (filter: Filter) => void;
}

type Options = [value: string, label: string][];

const RESULTS: Options = [
  ['', 'Any result'],
  ['1-0', 'White won'],
  ['1/2-1/2', 'Drawn'],
  ['0-1', 'Black won'],
  ['*', 'Unfinished'],
];
const PLAYER_RESULTS: Options = [
  ['win', 'The player won'],
  ['loss', 'The player lost'],
];
const REVIEWED: Options = [
  ['', 'All games'],
  ['true', 'Reviewed'],
  ['false', 'Not reviewed'],
];

export function SearchFields({ filter }: { filter: Filter }): JSX.Element {
  const common = { filter, onChange: searchFor };
  const results = hasPlayer(filter) ? [...RESULTS, ...PLAYER_RESULTS] : RESULTS;
  return (
    <div class="search" role="search">
      <PlayerFields {...common} />
      <Words {...common} name="event" label="Event" />
      <Words {...common} name="opening" label="Opening or ECO" />
      <Select {...common} name="result" label="Result" options={results} />
      <Value {...common} name="from" label="From date" hint="A year, month or day, as in 1960.03.15" />
      <Value {...common} name="to" label="To date" hint="A year, month or day, as in 1960.03.15" />
      <Value {...common} name="min_elo" label="Lowest rating" hint="Of both players" />
      <Value {...common} name="max_elo" label="Highest rating" hint="Of both players" />
      <Value {...common} name="fen" label="Position (FEN)" hint="Anywhere on a game's main line" />
      <Select {...common} name="reviewed" label="Reviewed or not" options={REVIEWED} />
      <Button kind="quiet" icon="close" label="Clear" disabled={!query(filter)} onClick={() => searchFor({})} />
    </div>
  );
}

export function PlayerFields(props: Pick<Props, 'filter' | 'onChange'>): JSX.Element {
  const colors: Options = [
    ['', 'Either colour'],
    ['white', 'As White'],
    ['black', 'As Black'],
  ];
  return (
    <>
      <Words {...props} name="player" label="Player" />
      <Select {...props} name="color" label="Colour" options={colors} disabled={!hasPlayer(props.filter)} />
    </>
  );
}

/** It searches as one types. */
function Words({ filter, name, label, onChange }: Props): JSX.Element {
  return (
    <input
      type="search"
      class={`for-${name}`}
      aria-label={label}
      placeholder={label}
      value={filter[name] ?? ''}
      onInput={({ currentTarget }) => onChange({ ...filter, [name]: currentTarget.value || undefined })}
    />
  );
}

/** Half a date or a FEN means nothing, so it waits for Enter, for leaving the field, or for being emptied. */
function Value({ filter, name, label, hint, onChange }: Props & { hint: string }): JSX.Element {
  const take = (text: string): void => {
    if (text.trim() !== (filter[name] ?? '')) onChange({ ...filter, [name]: text.trim() || undefined });
  };
  return (
    <input
      ref={(input) => void (input && input !== document.activeElement && (input.value = filter[name] ?? ''))}
      type="search"
      class={`for-${name}`}
      spellcheck={false}
      aria-label={label}
      placeholder={label}
      title={hint}
      onChange={({ currentTarget }) => take(currentTarget.value)}
      onInput={({ currentTarget }) => currentTarget.value === '' && take('')}
    />
  );
}

function Select(props: Props & { options: Options; disabled?: boolean }): JSX.Element {
  const { filter, name, label, options, disabled, onChange } = props;
  return (
    <select
      aria-label={label}
      disabled={disabled}
      value={usable(filter)[name] ?? ''}
      onChange={({ currentTarget }) => onChange({ ...filter, [name]: currentTarget.value || undefined })}
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
