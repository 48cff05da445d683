import { Chess } from 'chessops/chess';
import { makeSan, parseSan } from 'chessops/san';
import { expect, Tab, test } from './fixtures';

const SEED = Number(process.env.SEED ?? 1);
const ACTIONS = Number(process.env.ACTIONS ?? 80);

interface Node {
  san: string;
  comment: string;
  children: Node[];
}

/** Park and Miller's generator. */
function chooser(seed: number) {
  return <T>(choices: T[]) => choices[((seed = (seed * 48271) % 2147483647) >> 8) % choices.length];
}

/** The way to each move, in the order of a PGN and of the page. */
function waysFrom(way: Node[]): Node[][] {
  const [main, ...others] = way.at(-1)!.children.map((child) => [...way, child]);
  return main ? [main, ...others.flatMap((other) => [other, ...waysFrom(other)]), ...waysFrom(main)] : [];
}

function legalSans(way: Node[]) {
  const position = Chess.default();
  for (const { san } of way.slice(1)) position.play(parseSan(position, san)!);
  return [...position.allDests()].flatMap(([from, squares]) =>
    [...squares].map((to) => makeSan(position, { from, to })),
  );
}

function treeOf(nodes: { parent?: number; san?: string; comments?: string[] }[]) {
  const made = nodes.map(({ san = '', comments = [] }): Node => ({ san, comment: comments.join(' '), children: [] }));
  nodes.forEach(({ parent }, index) => parent !== undefined && made[parent].children.push(made[index]));
  return made[0];
}

test(`random edits, undos, reloads and tab switches agree with a model (seed ${SEED})`, async ({
  tab,
  server,
  context,
}) => {
  test.setTimeout(ACTIONS * 6000);
  const choose = chooser(SEED);
  await server.api('POST', '/import', '1. e4 {old} e5 (1... c5 2. Nf3) 2. Nf3 Nc6 3. Bb5 *');
  const stored = async () => treeOf((await server.api('GET', '/games/1')).game.nodes);
  const tabs = [tab, new Tab(await context.newPage(), server)];
  for (const each of tabs) await each.open('#/analyse/1', { engineOn: false });

  let root = await stored();
  const history = { undo: [] as Node[], redo: [] as Node[] };
  const log: string[] = [];

  /** Clicks a random move, and changes the game there on the page and in the model. */
  async function edit(change: (way: Node[]) => Promise<unknown>) {
    const before = structuredClone(root);
    const ways = [[root], ...waysFrom([root])];
    const way = choose(ways);
    log.push(`at ${way.map(({ san }) => san).join(' ')}`);
    if (way.length > 1) await tabs[0].moves.nth(ways.indexOf(way) - 1).click();
    else await tabs[0].page.keyboard.press('Home');
    await change(way);
    if (JSON.stringify(before) !== JSON.stringify(root))
      Object.assign(history, { undo: [...history.undo, before], redo: [] });
  }

  async function travel(from: Node[], to: Node[], key: string) {
    await tabs[0].page.keyboard.press(key);
    if (from.length > 0) to.push(root);
    root = from.pop() ?? root;
  }

  const actions = {
    move: () =>
      edit(async (way) => {
        const [{ children }, san] = [way.at(-1)!, choose(legalSans(way))];
        await tabs[0].page.keyboard.type(`${san}\n`);
        if (!children.some((child) => child.san === san)) children.push({ san, comment: '', children: [] });
      }),
    remove: () =>
      edit(async (way) => {
        await tabs[0].page.keyboard.press('Delete');
        const siblings = way.at(-2)?.children;
        siblings?.splice(siblings.indexOf(way.at(-1)!), 1);
      }),
    promote: () =>
      edit(async (way) => {
        const fork = way.findLastIndex((node, depth) => depth > 0 && way[depth - 1].children[0] !== node);
        if (fork < 0) return expect(tabs[0].button('Promote')).toBeDisabled();
        await tabs[0].press('Promote');
        way[fork - 1].children = [...new Set([way[fork], ...way[fork - 1].children])];
      }),
    comment: () =>
      edit(async (way) => {
        const { keyboard } = tabs[0].page;
        const text = `${choose(['so', 'why', 'né'])} ${log.length}`;
        await keyboard.press('Shift+C');
        await expect(tabs[0].page.getByRole('textbox', { name: /^Comment on/ })).toBeFocused();
        await keyboard.press('ControlOrMeta+a');
        await keyboard.type(text);
        await keyboard.press('Escape');
        way.at(-1)!.comment = text;
      }),
    undo: () => travel(history.undo, history.redo, 'Control+z'),
    redo: () => travel(history.redo, history.undo, choose(['Control+y', 'Control+Shift+Z'])),
    reload: () => tabs[0].page.reload(),
    switch: () => tabs.reverse()[0].page.bringToFront(),
  };
  const weighted = 'move move move remove promote promote comment undo undo undo undo redo redo reload switch switch';

  async function check() {
    const message = log.join('\n');
    await expect.poll(stored, { message }).toEqual(root);
    for (const each of tabs) {
      const nodes = waysFrom([root]).map((way) => way.at(-1)!);
      await expect(each.moves, message).toHaveText(nodes.map(({ san }) => san));
      const comments = [root, ...nodes].map(({ comment }) => comment).filter(Boolean);
      await expect(each.page.locator('.comment'), message).toHaveText(comments);
      await expect(each.button('Undo'), message).toBeEnabled({ enabled: history.undo.length > 0 });
      await expect(each.button('Redo'), message).toBeEnabled({ enabled: history.redo.length > 0 });
    }
  }

  await tab.page.bringToFront();
  for (let done = 0; done < ACTIONS || history.undo.length > 0; done++) {
    const name = done < ACTIONS ? choose(weighted.split(' ')) : 'undo';
    log.push(name);
    await actions[name as keyof typeof actions]();
    // Now and then a reload comes before the edit is known to be saved.
    if (choose([...Array(12).keys()]) === 0) await actions.reload();
    await check();
  }
  expect(await server.movetext()).toBe('1. e4 {old} 1... e5 (1... c5 2. Nf3) 2. Nf3 Nc6 3. Bb5 *');
  expect((await server.api('GET', '/games')).total).toBe(1);
});
