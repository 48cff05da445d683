import { expect, test } from './fixtures';

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

test('opens ready to play, and a right-click takes back the move and the reply', async ({ tab, page, server }) => {
  await page.goto(server.url);
  await expect(tab.state).toHaveText('Your move');
  await expect(page.getByText('Up to 10 s a move, or depth 32')).toBeVisible();
  await tab.click('e2');
  await expect(page.locator('square.move-dest')).toHaveCount(2);
  await tab.click('e4');
  await expect(tab.moves).toHaveCount(2);
  await expect(page.locator('square.last-move:visible')).toHaveCount(2);

  await tab.board.click({ button: 'right' });
  await expect(tab.board).toHaveAttribute('data-fen', START);
  await expect(tab.moves).toHaveCount(0);

  await tab.drag('d2', 'd4');
  await expect(tab.moves).toHaveCount(2);
  await page.keyboard.press('u');
  await expect(tab.moves).toHaveCount(0);
});

test('takes back while the engine thinks, moves ahead, hurries it, hints and resigns', async ({ tab, page }) => {
  await tab.open('', { book: false, moveSeconds: 3600, moveDepth: 100 });
  await tab.click('e2', 'e4');
  await expect(tab.state).toHaveText('Plumb is thinking…');
  await tab.board.click({ button: 'right' });
  await expect(tab.board).toHaveAttribute('data-fen', START);

  await tab.type('nf3');
  await expect(tab.moves).toHaveCount(1);
  await tab.click('a2', 'a3');
  await tab.press('Move now');
  await expect(tab.moves).toHaveText(['Nf3', /./, 'a3']);
  await tab.press('Move now');
  await expect(tab.moves).toHaveCount(4);
  await tab.press('Hint');
  await expect(page.getByRole('main').getByText(/^Hint: \w+/)).toBeVisible();
  await expect(page.locator('.cg-shapes line')).toHaveCount(1);

  await tab.press('Resign');
  await tab.submit('Resign');
  await expect(tab.state).toContainText('Plumb wins 0–1White resigned');
  await tab.press('Take back');
  await expect(tab.state).toHaveText('Your move');
  await tab.press('Undo');
  await expect(tab.state).toContainText('White resigned');
  await expect(tab.moves).toHaveCount(4);
});

test('plays a game to mate by clicks, and reviews it', async ({ tab, page, server }) => {
  await tab.open();
  await tab.playFrom('7k/8/8/8/8/8/1R6/R3K3 w - - 0 1');
  await tab.click('b2', 'b7');
  await expect(tab.moves).toHaveText(['Rb7', 'Kg8']);
  await tab.click('a1', 'a8');
  await expect(tab.state).toHaveText('You win 1–0Checkmate');
  await expect(page.locator('square.check')).toBeVisible();
  await tab.saved();
  expect(await server.movetext()).toBe('1. Rb7 Kg8 2. Ra8# 1-0');

  await tab.press('Review this game');
  await expect(page.getByRole('group', { name: "White's accuracy" })).toContainText('100%');
});

test('promotes to the piece that is picked, or not at all', async ({ tab, page }) => {
  await tab.open();
  await tab.playFrom('8/P6k/8/8/8/8/8/K7 w - - 0 1');
  await tab.click('a7', 'a8');
  await expect(tab.button('queen')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(tab.button('queen')).toBeHidden();
  await tab.click('a7', 'a8');
  await tab.press('knight');
  await expect(tab.moves).toHaveText(['a8=N']);
  await expect(tab.state).toHaveText('Draw ½–½Insufficient material');
});

test('castles in Chess960', async ({ tab, server }) => {
  await tab.open();
  await tab.press('New game');
  await tab.dialog.getByLabel('Chess960').check();
  await tab.dialog.getByLabel('Position number').fill('3');
  await tab.submit('Start');
  await expect(tab.board).toHaveAttribute('data-fen', /BQNNRKRB w/);
  await tab.click('f1', 'g1');
  await expect(tab.moves).toHaveText(['O-O', /./]);
  await expect(tab.board).toHaveAttribute('data-fen', /BQNNRRKB w/);
  await tab.saved();
  expect(await server.api('GET', '/games/1/pgn')).toContain('[Variant "Chess960"]');
});

test('announces stalemate, the fifty-move rule and repetition', async ({ tab }) => {
  await tab.open();
  await tab.playFrom('7k/8/8/6Q1/8/8/8/K7 w - - 0 1');
  await tab.type('Qg6');
  await expect(tab.state).toContainText('Stalemate');

  await tab.playFrom('7k/8/8/8/8/8/8/KR6 w - - 99 80');
  await tab.type('Rb2');
  await expect(tab.state).toContainText('Fifty-move rule');

  // Black's king has one move each time.
  await tab.playFrom('7k/5K2/8/6P1/8/8/8/N7 w - - 0 1');
  for (const [turn, move] of ['Nb3', 'Na1', 'Nb3', 'Na1'].entries()) {
    await tab.type(move);
    await expect(tab.moves).toHaveCount(2 * turn + 2);
  }
  await expect(tab.state).toContainText('Threefold repetition');
});

test('plays Black against a weak engine, and loses on time', async ({ tab, page, server }) => {
  await page.clock.install();
  await tab.open();
  await tab.press('New game');
  await tab.dialog.getByLabel('Black').check();
  await tab.dialog.getByRole('slider').fill('800');
  await tab.dialog.getByLabel('Clock').check();
  await tab.submit('Start');
  await expect(tab.moves).toHaveCount(1);
  await tab.click('g8', 'f6');
  await expect(tab.moves).toHaveCount(3);
  await page.clock.fastForward('06:00');
  await expect(tab.state).toContainText('Black ran out of time');
  await expect(page.getByRole('timer', { name: "Black's clock" })).toHaveText('0:00.0');
  await tab.saved();
  await page.reload();
  await expect(page.getByRole('timer', { name: "Black's clock" })).toHaveText('0:00.0');
  expect(await server.api('GET', '/games/1/pgn')).toMatch(/WhiteElo "800"[^]*TimeControl "300\+3"[^]*%clk[^]*1-0/);
});

test('stray keys and clicks lose no move, and a move can be typed anywhere', async ({ tab, page }) => {
  await tab.open();
  for (const [turn, move] of ['Nf3', 'h3', 'c3'].entries()) {
    await page.keyboard.type(`${move}\n`);
    await expect(tab.moves).toHaveCount(2 * turn + 2);
  }
  const played = await tab.moves.allTextContents();
  await tab.press('Take back');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Type a move')).toBeFocused();
  await tab.click('a2');
  await tab.board.click({ button: 'right' });
  await expect(page.locator('square.selected:visible')).toHaveCount(0);
  await expect(tab.moves).toHaveCount(4);

  await page.keyboard.press('Control+z');
  await expect(tab.moves).toHaveText(played);
  await page.keyboard.press('Control+z');
  await expect(tab.moves).toHaveCount(4);
  await page.keyboard.press('Control+y');
  await expect(tab.moves).toHaveText(played);

  await page.keyboard.press('ArrowLeft');
  await expect(tab.state).toHaveText('An earlier position');
  await tab.click('e4', 'a2', 'a3');
  await expect(tab.moves).toHaveCount(8);
});

test('a suspended server costs Plumb no time, and a resigned game keeps its clocks', async ({ tab, page, server }) => {
  await page.clock.install();
  await tab.open('', { useClock: true, clockMinutes: 1, incrementSeconds: 0 });
  await tab.type('e4');
  await expect(tab.moves).toHaveCount(2);
  server.signal('SIGSTOP');
  await tab.type('Nf3');
  await expect(tab.state).toHaveText('Plumb is thinking…');
  await page.clock.fastForward('05:00');
  server.signal('SIGCONT');
  await expect(tab.moves).toHaveCount(4);
  await expect(tab.state).toContainText('Your move');

  await page.clock.fastForward(5000);
  await tab.press('Resign');
  await tab.submit('Resign');
  await tab.saved();
  const clocks = await page.getByRole('timer').allTextContents();
  await page.reload();
  await expect(page.getByRole('timer')).toHaveText(clocks);
});
