import type { JSX } from 'preact';
import type { Tally } from '../api/types';

const PARTS = [
  ['white', 'White'],
  ['draws', 'Draw'],
  ['black', 'Black'],
] as const;
const NARROWEST_WITH_TEXT = 18;

/** The shares of White's wins, draws and Black's wins. If `worded`, the figures stand under a thin bar. */
export function OutcomeBar({ worded, ...tally }: Tally & { worded?: boolean }): JSX.Element {
  const total = tally.white + tally.draws + tally.black;
  const parts = PARTS.map(([part, name]) => ({
    part,
    name,
    percent: total && Math.round((100 * tally[part]) / total),
  }));
  const words = parts.map(({ name, percent }) => `${name} ${total ? `${percent}%` : '–'}`);
  return (
    <div
      class={worded ? 'outcomes worded' : 'outcomes'}
      role="img"
      aria-label={words.join(', ')}
      title={words.join(', ')}
    >
      <div class="outcome-bar">
        {parts.map(({ part, percent }) => (
          <span key={part} class={part} style={{ flexGrow: String(tally[part]) }}>
            {!worded && percent >= NARROWEST_WITH_TEXT && `${percent}%`}
          </span>
        ))}
      </div>
      {worded && words.map((text, index) => <small key={index}>{text}</small>)}
    </div>
  );
}
