import { expect, test } from './fixtures';

const MATE_IN_TWO = 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1';

test('builds a tree with variations, comments and drawings', async ({ tab, page, server }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.type('e4', 'e5', 'Nf3');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await tab.type('c5');
  await expect(page.getByTestId('opening')).toHaveText('B20 Sicilian Defense');
  await expect(page.getByTestId('spoken')).toHaveText('1… c5');
  await tab.comment('sharper');
  await tab.drag('g1', 'f3', 'right');
  await tab.click('a5');
  await tab.saved();
  expect(await server.movetext()).toBe('1. e4 e5 (1... c5 {[%cal Gg1f3] sharper}) 2. Nf3 *');

  await tab.press('Promote');
  await tab.press('1… e5');
  await tab.press('Delete');
  await expect(tab.moves).toHaveText(['e4', 'c5']);
  await tab.press('Undo');
  await tab.saved();
  await page.reload();
  await expect(tab.moves).toHaveText(['e4', 'c5', 'e5', 'Nf3']);
  await expect(tab.button('1… e5')).toHaveAttribute('aria-current', 'true');

  await tab.type('Ke5');
  await page.getByLabel('Type a move').press('Enter');
  await expect(page.getByRole('alert')).toContainText('illegal');
});

test('shows live lines, excludes a move, and drops the old score with the position', async ({ tab, page, server }) => {
  await tab.open('#/analyse');
  await tab.paste('4k3/8/8/3q4/8/8/PP6/3RK3 w - - 0 1');
  const lines = page.getByRole('list', { name: 'Best lines' }).getByRole('listitem');
  await expect(lines).toHaveCount(3);
  await expect(lines.first()).toContainText('Rxd5');
  await expect(page.locator('.cg-shapes line')).toHaveCount(3);
  await expect(page.getByRole('img', { name: /^White \d+%, Draw \d+%, Black \d+%$/ })).toBeVisible();

  await tab.press('Exclude Rxd5');
  await expect(page.getByTestId('score')).toHaveText(/−/);

  // With no server to send a new score, any that shows can only be the old one.
  await server.kill();
  await expect(page.getByText('Connection lost')).toBeVisible();
  await expect(page.getByTestId('score')).toHaveText(/−/);
  await tab.type('Rxd5');
  await expect(page.getByTestId('score')).toBeEmpty();
  await expect(page.locator('.cg-shapes line')).toHaveCount(0);
  await server.start();
  await expect(page.getByTestId('score')).toHaveText(/^(\+|#\d)/);
});

test('shows the depth that a full-depth thread has verified', async ({ tab, page }) => {
  await tab.open('#/analyse', { analysisSeconds: 0, fullDepthThreads: 0 });
  await expect(page.getByText('Nothing is verified')).toBeVisible();
  await tab.press('Engine settings');
  await tab.dialog.getByLabel('Full-depth threads').fill('1');
  await tab.submit('Apply');
  await tab.paste('k7/7p/8/P7/3K4/4B3/7P/8 w - - 0 1');
  await expect(page.getByText(/^Verified to depth [1-9]/)).toBeVisible();
  await tab.paste(MATE_IN_TWO);
  await expect(page.getByText('Verified to the mate')).toBeVisible();
});

test('shows a find and a fortress warning', async ({ tab, page }) => {
  // Which thread finds a thing first is chance, so this engine is scripted.
  await page.routeWebSocket(/engine$/, (socket) =>
    socket.onMessage((text) => {
      const { id } = JSON.parse(String(text));
      const line = {
        score: { cp: 300 },
        bound: 'exact',
        wdl: { white: 900, draw: 100, black: 0 },
        uci: ['e2e4'],
        san: ['e4'],
      };
      socket.send(
        JSON.stringify({
          type: 'info',
          id,
          depth: 40,
          completed_depth: 40,
          verified_depth: 7,
          fortress: true,
          nodes: 1,
          nps: 1,
          lines: [line, { ...line, score: { cp: 9 }, uci: ['d2d4'], san: ['d4'] }],
        }),
      );
      const better = { type: 'find', id, kind: 'better_move', score: { cp: 9 } };
      socket.send(JSON.stringify({ ...better, uci: ['e2e4'], san: ['e4'] }));
      socket.send(JSON.stringify({ ...better, uci: ['d2d4'], san: ['d4'] }));
      socket.send(JSON.stringify({ ...better, uci: ['a2a3'], san: ['a3'] }));
      socket.send(
        JSON.stringify({ type: 'find', id, kind: 'mate_against', score: { mate: -4 }, uci: ['f2f3'], san: ['f3'] }),
      );
    }),
  );
  await tab.open('#/analyse');
  await expect(page.getByText('Possible fortress.')).toBeVisible();
  await expect(page.getByText('f3 gets mated in 4')).toBeVisible();
  await expect(page.getByText('Found a better move')).toHaveCount(1);
  await expect(page.locator('.find', { hasText: 'Found an alternative' })).toContainText('d4');
});

test('walks a proof', async ({ tab, page }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.paste(MATE_IN_TWO);
  await tab.press('Prove mate');
  await expect(page.getByRole('heading', { name: 'Proved: White mates in 2' })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Defences' }).getByRole('button')).toHaveCount(7);
  await tab.click('b7', 'a6');
  await expect(page.locator('.move-line')).toHaveText('1.Ra6bxa62.b7#');
  await expect(page.getByRole('status')).toHaveText('Checkmate.');

  await tab.press('Back');
  await tab.press(/^Bc7/);
  await expect(page.locator('.move-line')).toHaveText('1.Ra6Bc72.Rxa7#');
  expect(await tab.download(() => tab.press('EPD'))).toContain('bm Ra6; dm 2;');
  await tab.press('Add to game');
  await expect(tab.moves).toHaveText(['Ra6', 'Bc7', 'Rxa7#']);
});

test('tests a problem', async ({ tab, page }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.paste(MATE_IN_TWO);
  await tab.press('Prove mate');
  await expect(page.getByRole('heading', { name: /^Proved/ })).toBeVisible();
  await tab.press('Test as a problem');
  await expect(page.getByRole('status')).toHaveText('Sound: one key, and no duals.');
  const solution = page.getByRole('region', { name: 'Solution', exact: true });
  await expect(solution).toContainText('1.Ra6!zugzwang1…bxa62.b7#');
  await solution.getByRole('button', { name: 'b7#' }).click();
  await expect(tab.board).toHaveAttribute('data-fen', /^kbK5\/pP6\/p7/);
  expect(await tab.download(() => tab.press('PGN'))).toContain('1. Ra6 $1');

  await page.getByLabel('Mate in', { exact: true }).fill('1');
  await tab.press('Test');
  await expect(page.getByRole('status')).toHaveText('No solution in 1.');
});

test('sets up a position, and explains it', async ({ tab, page }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.press('Set up');
  await tab.press('Clear');
  await expect(tab.dialog.getByRole('alert')).toHaveText('The board is empty.');
  for (const [piece, square] of [
    ['white king', 'e1'],
    ['white rook', 'h1'],
    ['black king', 'e8'],
  ]) {
    await tab.press(piece);
    await page.mouse.click(...(await tab.centreOf(square, page.getByLabel('The position being set up'))));
  }
  await tab.dialog.getByLabel('White O-O', { exact: true }).check();
  await tab.submit('Analyse');
  await expect(tab.board).toHaveAttribute('data-fen', '4k3/8/8/8/8/8/8/4K2R w K - 0 1');

  await page.getByRole('tab', { name: 'Why?' }).click();
  await expect(page.getByRole('row', { name: /Mobility/ })).toBeVisible();
  await expect(page.getByRole('list', { name: 'Worth of each piece' }).getByRole('listitem')).toHaveText([/^\d+\.\d$/]);
});

test('lists the book and the library’s own moves', async ({ tab, page, server }) => {
  await server.api('POST', '/import', '1. d4 d5 1-0\n\n1. d4 Nf6 0-1\n\n1. c4 1/2-1/2');
  await tab.open('#/analyse', { engineOn: false });
  await expect(page.getByRole('region', { name: 'Your library' }).getByRole('button')).toHaveText([
    'd4250%50%',
    'c41100%',
    'List all these games',
  ]);
  await page.getByRole('region', { name: 'Book' }).getByRole('button', { name: /^e4/ }).click();
  await expect(tab.moves).toHaveText(['e4']);
});

test('saves a search, and resumes it after a restart', async ({ tab, page, server }) => {
  await tab.open('#/analyse');
  await tab.type('e4');
  await tab.press('Go deeper');
  await expect(page.getByTestId('depth')).toHaveText(/Depth ([6-9]|\d\d)/);
  await tab.press('Save search');
  await tab.dialog.getByLabel('Name').fill('King’s pawn');
  await tab.submit('Save');
  await expect(page.getByText(/^Saved at depth/)).toBeVisible();
  const [{ depth }] = (await server.api('GET', '/analyses')).analyses;
  await page.keyboard.press('l');
  await server.kill();
  await server.start();

  const messages: { id: number; resume?: number; depth?: number }[] = [];
  const note = ({ payload }: { payload: unknown }) => messages.push(JSON.parse(String(payload)));
  page.on('websocket', (socket) => socket.on('framesent', note).on('framereceived', note));
  await page.goto('about:blank');
  await page.goto(`${server.url}/#/analyse`);
  await page.getByRole('tab', { name: 'Saved' }).click();
  await tab.press('Resume');
  await expect(tab.moves).toHaveText(['e4']);
  const resumed = () => messages.find(({ resume }) => resume)?.id;
  await expect
    .poll(() => messages.find(({ id, depth }) => depth && id === resumed())?.depth)
    .toBeGreaterThanOrEqual(depth);
});

test('a search goes on from its depth after a pause, a step away and a resume', async ({ tab, page, server }) => {
  await tab.open('#/analyse', { analysisSeconds: 0, lines: 1, threads: 1, fullDepthThreads: 0 });
  const depth = async () => Number((await page.getByTestId('depth').textContent())?.match(/\d+/)?.[0] ?? 0);
  async function pauseAt(least: number) {
    await expect.poll(depth).toBeGreaterThanOrEqual(least);
    await tab.press('Pause');
    await expect(tab.button('Go deeper')).toBeVisible();
    return depth();
  }
  async function save() {
    await tab.press('Save search');
    await tab.submit('Save');
    await expect(tab.button('Go deeper')).toBeVisible();
    await expect(tab.dialog).toBeHidden();
    return (await server.api('GET', '/analyses')).analyses[0].depth;
  }

  await tab.type('e4');
  const paused = await pauseAt(10);
  await tab.press('Go deeper');
  const saved = await save();
  expect(saved).toBeGreaterThanOrEqual(paused);
  expect(await depth()).toBe(saved);

  await tab.press('New');
  await expect(tab.moves).toHaveCount(0);
  await page.getByRole('tab', { name: 'Saved' }).click();
  await tab.press('Resume');
  await expect(tab.moves).toHaveText(['e4']);
  const deeper = await pauseAt(saved + 1);
  await page.keyboard.press('ArrowLeft');
  await pauseAt(1);
  await page.keyboard.press('ArrowRight');
  expect(await pauseAt(1)).toBeGreaterThanOrEqual(deeper);
  expect((await server.api('GET', '/games')).total).toBe(1);
});

test('tells of a mate whose proof is too large, and of a job’s other notices', async ({ tab, page }) => {
  // A real proof of that size takes minutes, so this engine is scripted.
  await page.routeWebSocket(/engine$/, (socket) =>
    socket.onMessage((text) => {
      const { id, type } = JSON.parse(String(text));
      const message = type === 'prove' ? 'its proof is too large to keep' : 'no tables were found';
      socket.send(JSON.stringify({ type: 'notice', id, message }));
      const end = { type: 'proved', id, result: 'mate', mate: 9, none_within: 3, nodes: 1, proof: null };
      if (type === 'prove') socket.send(JSON.stringify(end));
    }),
  );
  await tab.open('#/analyse', { engineOn: false });
  await tab.press('Prove mate');
  await expect(page.getByRole('status')).toHaveText('White mates in 9, but there is no proof to show.');
  await expect(page.getByRole('alert')).toHaveText('Its proof is too large to keep');
  await page.getByRole('link', { name: 'Play' }).click();
  await tab.press('Hint');
  await expect(page.getByRole('alert')).toHaveText('No tables were found');
});
