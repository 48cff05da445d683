import '@lichess-org/chessground/assets/chessground.base.css';
import '@lichess-org/chessground/assets/chessground.brown.css';
import '@lichess-org/chessground/assets/chessground.cburnett.css';
import './styles/index.css';

import { signal } from '@preact/signals';
import { type JSX, render } from 'preact';
import { connect } from './api/connection';
import { GamePage } from './GamePage';
import { InsightsView } from './insights/InsightsView';
import { DropZone } from './library/DropZone';
import { LibraryView } from './library/LibraryView';
import { startSaving } from './store/openGames';
import { loadPreferences } from './store/preferences';
import { Header } from './ui/Header';
import { unfocusAfterClick } from './ui/listeners';
import { Notices, reportError } from './ui/notices';
import { route } from './ui/route';

const isReady = signal(false);

function App(): JSX.Element {
  const { view } = route.value;
  return (
    <>
      <Header />
      {isReady.value &&
        (view === 'library' ? <LibraryView /> : view === 'insights' ? <InsightsView /> : <GamePage view={view} />)}
      {isReady.value && <DropZone />}
      <Notices />
    </>
  );
}

// A button's work may fail long after the click. Whatever nobody handles is shown.
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  reportError(event.reason);
});

addEventListener('click', unfocusAfterClick, { capture: true });

render(<App />, document.getElementById('app') ?? document.body);
await connect();
await Promise.all([loadPreferences(), startSaving()]);
isReady.value = true;
