import type { JSX } from 'preact';
import type { Place } from '../api/types';
import { openGame } from '../store/openGames';
import { addressOf, show } from '../ui/route';

/** Opens a game's review after so many plies, from the player's side. */
export async function showInGame(id: number, plies: number, isWhite: boolean): Promise<void> {
  const game = await openGame(String(id));
  if (!game) throw new Error(`The library has no game ${id}. It may have been deleted.`);
  game.goTo(game.game.root.continuation()[plies - 1] ?? game.game.root);
  game.orientation.value = isWhite ? 'white' : 'black';
  show('review', game);
}

export function PlaceLink({ place }: { place: Place }): JSX.Element {
  function onClick(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void showInGame(place.game, place.ply, place.fen.includes(' w '));
  }
  return (
    <a href={addressOf('review', place.game, place.ply)} title={place.text} onClick={onClick}>
      {place.label}
    </a>
  );
}

/** Each with its explanation, whose first words are the move. */
export function PlaceList({ places }: { places: Place[] }): JSX.Element {
  return (
    <ul class="places">
      {places.map((place) => (
        <li key={`${place.game} ${place.ply}`}>
          <PlaceLink place={place} />{' '}
          {place.text.startsWith(place.label) ? place.text.slice(place.label.length) : place.text}
        </li>
      ))}
    </ul>
  );
}
