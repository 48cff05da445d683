import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { online } from '../api/connection';
import type { Exploration, Filter } from '../api/types';
import type { Answer } from '../api/useAnswer';
import { prettyResult } from '../chess/ending';
import { knownDate, titleOf } from '../chess/game';
import { hasPlayer, showGames } from '../library/search';
import { PlayerFields } from '../library/SearchFields';
import { Button, Problem } from '../ui/controls';
import { count } from '../ui/format';
import { addressOf } from '../ui/route';
import { OutcomeBar } from './OutcomeBar';

type OnPlay = (uci: string) => void;

/** The player and colour to prepare against. */
export const explorerFilter = signal<Filter>({});

interface Props {
  answer: Answer<Exploration>;
  fen: string;
  onPlay: OnPlay;
}

export function Explorer({ answer: { value, problem }, fen, onPlay }: Props): JSX.Element {
  if (!value) return <Problem text={problem} />;
  return (
    <div class="explorer">
      <section aria-label="Book">
        <h3>Book</h3>
        <Problem text={value.book_error ?? undefined} />
        <Book book={value.book} onPlay={onPlay} />
      </section>
      <section aria-label="Your library">
        <h3>Your library {online.value && <small>{count(value.library.total, 'game')}</small>}</h3>
        <div class="explorer-filter" role="search">
          <PlayerFields filter={explorerFilter.value} onChange={(filter) => (explorerFilter.value = filter)} />
        </div>
        {online.value && <Played library={value.library} fen={fen} onPlay={onPlay} />}
      </section>
    </div>
  );
}

function Book({ book, onPlay }: { book: Exploration['book']; onPlay: OnPlay }): JSX.Element {
  if (book.length === 0) return <p class="hint">This position is out of book.</p>;
  const total = book.reduce((sum, { weight }) => sum + weight, 0) || 1;
  return (
    <div class="rows">
      {book.map(({ uci, san, weight, opening }) => (
        <button key={uci} title={opening?.name} onClick={() => onPlay(uci)}>
          <strong>{san}</strong>
          <small>{Math.round((100 * weight) / total) || '<1'}%</small>
          {/* In so little room, the family's name would hide the variation's. */}
          <span>{opening?.name.split(/[:,] /).at(-1)}</span>
        </button>
      ))}
    </div>
  );
}

function Played({
  library,
  fen,
  onPlay,
}: {
  library: Exploration['library'];
  fen: string;
  onPlay: OnPlay;
}): JSX.Element {
  const filter = explorerFilter.value;
  if (library.total === 0)
    return <p class="hint">None of {hasPlayer(filter) ? 'this player’s' : 'your'} games came here.</p>;
  return (
    <div class="rows">
      {library.moves.map(({ uci, san, games, white, draws, black }) => (
        <button key={uci} onClick={() => onPlay(uci)}>
          <strong>{san}</strong>
          <small>{games.toLocaleString('en')}</small>
          {white + draws + black > 0 ? (
            <OutcomeBar white={white} draws={draws} black={black} />
          ) : (
            <span class="muted">unfinished</span>
          )}
        </button>
      ))}
      {library.games.map(({ id, result, date, ply, ...names }) => (
        <a key={id} href={addressOf('analyse', id, ply)}>
          <span>{titleOf(names)}</span>
          <small>
            {prettyResult(result)} {knownDate(date).slice(0, 4)}
          </small>
        </a>
      ))}
      <Button kind="quiet" icon="search" label="List all these games" onClick={() => showGames({ ...filter, fen })} />
    </div>
  );
}
