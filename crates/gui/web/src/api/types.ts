/** The shapes of the HTTP routes: the server's own, and a few that the page derives from them. */

import type { GameRecord, LibraryMove } from './protocol';

export type * from './protocol';

export type Contents = Pick<GameRecord, 'game' | 'state'>;
export type Filter = Partial<Record<'q' | 'player' | 'event' | 'opening' | 'reviewed' | 'ids', string>>;
export type Tally = Pick<LibraryMove, 'white' | 'draws' | 'black'>;
