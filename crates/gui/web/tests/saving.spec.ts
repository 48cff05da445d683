import { expect, Tab, test } from './fixtures';

test('finds the game again after a killed server, with the move made meanwhile', async ({
  tab,
  page,
  server,
  browser,
}) => {
  await tab.open();
  await tab.click('e2', 'e4');
  await expect(tab.moves).toHaveCount(2);
  await tab.saved();

  await server.kill();
  await expect(page.getByText('Connection lost')).toBeVisible();
  await tab.click('g1', 'f3');
  await expect(tab.state).toHaveText('Waiting for Plumb…');
  await server.start();
  await expect(page.getByText('Connection lost')).toBeHidden();
  await expect(tab.moves).toHaveCount(4);
  await tab.saved();
  const played = await tab.moves.allTextContents();

  await server.kill();
  await server.start();
  const otherBrowser = new Tab(await browser.newPage(), server);
  await otherBrowser.page.goto(`${server.url}/#/library`);
  await otherBrowser.page.getByRole('link', { name: 'You – Plumb' }).click();
  await expect(otherBrowser.moves).toHaveText(played);
  await otherBrowser.press(/^Last move/);
  await otherBrowser.press('Play on');
  await expect(otherBrowser.state).toContainText('Your move');
  await otherBrowser.page.close();
});

test('edits outlive a tab that is closed while the server is gone', async ({ tab, page, server, context }) => {
  await tab.open('#/analyse', { engineOn: false });
  await server.kill();
  await expect(page.getByText('Connection lost')).toBeVisible();
  await page.getByRole('link', { name: 'Review' }).click();
  await expect(page.getByRole('region', { name: 'Review' })).toBeVisible();
  await tab.type('d4');
  await tab.comment('written in the dark');
  const next = await context.newPage();
  await page.close();
  await server.start();
  await next.goto(`${server.url}/#/library`);
  await expect(next.getByRole('link', { name: 'Analysis' })).toHaveCount(1);
  expect(await server.movetext()).toBe('1. d4 {written in the dark} *');
});

test('a save whose answer is lost in a reload is not stored twice', async ({ tab, page, server }) => {
  await tab.open('#/analyse', { engineOn: false });
  await page.route('**/games', (route) => route.fetch(), { times: 1 });
  await tab.type('e4', 'e5');
  await expect.poll(async () => (await server.api('GET', '/games')).total).toBe(1);
  await page.reload();
  await expect(tab.moves).toHaveText(['e4', 'e5']);
  await tab.saved();
  expect((await server.api('GET', '/games')).total).toBe(1);
  expect(await server.movetext()).toBe('1. e4 e5 *');
});

test('two tabs follow each other, and keep both of two clashing edits', async ({ tab, server, context }) => {
  await server.api('POST', '/import', '1. e4 *');
  await tab.open('#/analyse/1', { engineOn: false });
  const second = new Tab(await context.newPage(), server);
  await second.open('#/analyse/1', { engineOn: false });
  await tab.type('e4', 'e5');
  await expect(second.moves).toHaveText(['e4', 'e5']);

  await server.kill();
  for (const [each, comment, move] of [
    [tab, 'one', 'c5'],
    [second, 'two', 'e6'],
  ] as const) {
    await each.press('1. e4');
    await each.comment(comment);
    await each.type(move);
  }
  await server.start();
  for (const each of [tab, second]) await expect(each.moves).toHaveCount(4);
  expect(await server.movetext()).toMatch(/^1\. e4 (\{(one|two)\} ){2}1\.\.\. e5 (\(1\.\.\. (c5|e6)\) ){2}\*$/);
});

test('a closed tab stops its search', async ({ tab, server, context }) => {
  // More endless searches than the server allows at once: the last gets its turn only if the others have ended.
  const { limits } = await server.api('GET', '/status');
  const endless = { analysisSeconds: 0, threads: 1, fullDepthThreads: 0 };
  for (let closed = 0; closed < limits.searches; closed++) {
    const other = new Tab(await context.newPage(), server);
    await other.open('#/analyse', endless);
    await expect(other.page.getByTestId('depth')).toHaveText(/Depth/);
    await other.page.close();
  }
  await tab.open('#/analyse', endless);
  await expect(tab.page.getByTestId('depth')).toHaveText(/Depth/);
});

test('reads version 1 of a game’s state, of a draft and of the preferences', async ({ tab, page, server }) => {
  const match = { side: 'black', elo: 1500, book: true, moveMs: 2000, depth: 9, clock: null };
  const state = { board: { version: 1, writer: 'old', match }, other: 'kept' };
  const { game } = await server.api('POST', '/games', { game: { nodes: [{}, { parent: 0, uci: 'e2e4' }] }, state });
  const nodes = [...game.nodes, { parent: 1, uci: 'e7e5' }, { parent: 2, uci: 'g1f3' }];
  const draft = {
    key: 'old',
    contents: { game: { ...game, nodes }, state },
    base: { id: 1, revision: 1, game, state },
    inDoubt: false,
  };
  const { data_dir: folder } = await server.api('GET', '/status');
  await page.addInitScript(
    // Firefox also runs this on the blank page, which has no storage.
    ([key, text]) => location.protocol === 'http:' && localStorage.setItem(key, text),
    [`plumb.v1.draft.${folder}\nold`, JSON.stringify(draft)],
  );

  await tab.open('', { version: 1, lastPlayed: 1, theme: 'dark', lines: 'damaged' });
  await expect(tab.moves).toHaveText(['e4', 'e5', 'Nf3']);
  await expect(page.getByText('Up to 2 s a move, or depth 9')).toBeVisible();
  await expect(tab.button('Light theme')).toBeVisible();
  await tab.saved();
  expect((await server.api('GET', '/games/1')).state.other).toBe('kept');
});
