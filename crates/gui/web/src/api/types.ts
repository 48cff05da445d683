/** The shapes of the HTTP routes: the server's own, and a few that the page derives from them. */

import type { GameRecord, LibraryMove } from './protocol';

export type * from './protocol';

export type Contents = Pick<GameRecord, 'game' | 'state'>;
type Texts = 'q' | 'player' | 'event' | 'opening';
type Ranges = 'from' | 'to' | 'min_elo' | 'max_elo';
export type Filter = Partial<Record<Texts | Ranges | 'color' | 'result' | 'reviewed' | 'fen' | 'ids', string>>;
export type Tally = Pick<LibraryMove, 'white' | 'draws' | 'black'>;
