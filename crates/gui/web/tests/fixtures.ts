import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect, type Page } from '@playwright/test';

export { expect };

/** Small searches, so that the tests are quick. */
export const QUICK = {
  version: 1,
  changed: 1,
  sound: false,
  moveDepth: 4,
  analysisSeconds: 0.1,
  hashMb: 1,
  reviewNodes: 10_000,
};

/** A real `plumb play` with a library of its own. */
export class Server {
  url = '';
  private process?: ChildProcess;

  constructor(private readonly folder: string) {}

  async start() {
    if (!process.env.PLUMB) throw new Error('Set PLUMB to the path of the plumb binary.');
    const port = this.url ? new URL(this.url).port : '0';
    const flags = ['--port', port, '--no-open', '--data-dir', this.folder];
    const child = spawn(process.env.PLUMB, ['play', ...flags], { stdio: ['ignore', 'pipe', 'pipe'] });
    this.process = child;
    let complaints = '';
    child.stderr.on('data', (text) => (complaints += text));
    this.url = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once('line', (line) => resolve(new URL(line).origin));
      child.once('error', reject).once('close', () => reject(new Error(`plumb play ended: ${complaints}`)));
    });
  }

  async kill() {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  signal(name: 'SIGSTOP' | 'SIGCONT') {
    this.process?.kill(name);
  }

  async api(method: string, path: string, body?: object | string) {
    const headers = { Connection: 'close', ...(typeof body === 'object' && { 'Content-Type': 'application/json' }) };
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers,
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return response.headers.get('Content-Type')?.includes('json') ? JSON.parse(text) : text;
  }

  /** A stored game's moves, on one line. */
  async movetext(id = 1) {
    return (await this.api('GET', `/games/${id}/pgn`))
      .replace(/^\[\w+ ".*$/gm, '')
      .replace(/\s+/g, ' ')
      .trim();
  }
}

/** One tab, worked as a user would. */
export class Tab {
  constructor(
    readonly page: Page,
    private readonly server: Server,
  ) {}

  get board() {
    return this.page.getByRole('img', { name: /^Chessboard/ });
  }

  get moves() {
    return this.page.getByRole('group', { name: 'Moves', exact: true }).locator('.san');
  }

  get state() {
    return this.page.getByRole('status', { name: 'State of the game' });
  }

  get dialog() {
    return this.page.getByRole('dialog').last();
  }

  async open(address = '', preferences = {}) {
    await this.server.api('PUT', '/preferences', { ...QUICK, ...preferences });
    await this.page.goto(`${this.server.url}/${address}`);
    await expect(this.page.getByRole('main')).toBeVisible();
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  press(name: string | RegExp) {
    return this.button(name).click();
  }

  submit(name: string) {
    return this.dialog.getByRole('button', { name, exact: true }).click();
  }

  async centreOf(square: string, board = this.board): Promise<[number, number]> {
    const { x, y, width, isFlipped } = await board.evaluate((element) => {
      const { x, y, width } = element.getBoundingClientRect();
      return { x, y, width, isFlipped: element.classList.contains('orientation-black') };
    });
    const [column, row] = [square.charCodeAt(0) - 97, 8 - Number(square[1])].map((n) => (isFlipped ? 7 - n : n));
    return [x + ((column + 0.5) * width) / 8, y + ((row + 0.5) * width) / 8];
  }

  async click(...squares: string[]) {
    for (const square of squares) await this.page.mouse.click(...(await this.centreOf(square)));
  }

  async drag(from: string, to: string, button: 'left' | 'right' = 'left') {
    await this.page.mouse.move(...(await this.centreOf(from)));
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...(await this.centreOf(to)), { steps: 2 });
    // Chessground follows the pointer once a frame.
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await this.page.mouse.up({ button });
  }

  async type(...moves: string[]) {
    const field = this.page.getByLabel('Type a move');
    for (const move of moves) {
      await field.fill(move);
      await field.press('Enter');
    }
    await field.blur();
  }

  async paste(text: string) {
    const address = this.page.url();
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      // Firefox ignores the data that is given to the constructor.
      const paste = new ClipboardEvent('paste', { bubbles: true });
      document.body.dispatchEvent(Object.defineProperty(paste, 'clipboardData', { value: clipboardData }));
    }, text);
    await this.page.waitForURL((url) => url.href !== address && /(\/[\da-f-]+|library)$/.test(url.hash));
  }

  async playFrom(fen: string) {
    await this.press('New game');
    await this.dialog.getByLabel('A position').check();
    await this.dialog.getByLabel('FEN').fill(fen);
    await this.submit('Start');
    await expect(this.board).toHaveAttribute('data-fen', fen);
  }

  async comment(text: string) {
    await this.press('Comment');
    await this.page.getByRole('textbox', { name: /^Comment on/ }).fill(text);
    await this.press('Comment');
  }

  async download(start: () => Promise<void>) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), start()]);
    return readFile(await file.path(), 'utf8');
  }

  async saved() {
    await expect(this.page.getByTitle('This game is in your library')).toBeVisible();
  }
}

export const test = base.extend<{ server: Server; tab: Tab }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'plumb-board-'));
    const server = new Server(folder);
    await server.start();
    await use(server);
    await server.kill();
    await rm(folder, { recursive: true });
  },

  /** Any uncaught error or breach of the content security policy fails the test. */
  tab: async ({ page, context, server }, use) => {
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(String(fault.error())));
    context.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    await use(new Tab(page, server));
    expect(faults).toEqual([]);
  },
});
