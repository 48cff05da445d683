import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { online } from '../api/connection';
import { prefer, preferences } from '../store/preferences';
import { IconButton } from './controls';
import { HelpDialog } from './HelpDialog';
import { useKeys } from './listeners';
import { addressOf, route, VIEWS } from './route';
import { isDark, toggleTheme } from './theme';

const TITLES = { play: 'Play', analyse: 'Analyse', review: 'Review', library: 'Library', insights: 'Insights' };

export function Header(): JSX.Element {
  const showsHelp = useSignal(false);
  const { sound } = preferences.value;
  useKeys({ '?': () => (showsHelp.value = true) });
  return (
    <>
      <header class="top">
        <h1>
          <img src="/favicon.svg" alt="" />
          <span>Plumb</span>
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view} href={addressOf(view)} aria-current={view === route.value.view ? 'page' : undefined}>
              {TITLES[view]}
            </a>
          ))}
        </nav>
        <IconButton
          icon={sound ? 'sound' : 'muted'}
          label={sound ? 'Turn sound off' : 'Turn sound on'}
          onClick={() => prefer({ sound: !sound })}
        />
        <IconButton
          icon={isDark.value ? 'sun' : 'moon'}
          label={isDark.value ? 'Light theme' : 'Dark theme'}
          onClick={toggleTheme}
        />
        <IconButton icon="help" label="Keys and mouse" onClick={() => (showsHelp.value = true)} />
      </header>
      {!online.value && (
        <p class="offline" role="alert">
          <strong>Connection lost.</strong> Your moves are kept, and all goes on when <code>plumb play</code> is back.
        </p>
      )}
      {showsHelp.value && <HelpDialog onClose={() => (showsHelp.value = false)} />}
    </>
  );
}
