import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { Config } from '@lichess-org/chessground/config';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { BRUSHES } from './squares';

interface Ground {
  element: { current: HTMLDivElement | null };
  api: { current: Api | null };
}

/** Mounts chessground on `element`, which Preact must then leave empty. */
export function useChessground(config: Config): Ground {
  const element = useRef<HTMLDivElement>(null);
  const api = useRef<Api>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const animation = { enabled: !matchMedia('(prefers-reduced-motion: reduce)').matches, duration: 180 };
    const ground = Chessground(element.current, { animation, ranksPosition: 'left', ...config });
    Object.assign(ground.state.drawable.brushes, BRUSHES);
    api.current = ground;
    // Chessground remembers where it is, and would miss being moved by a change of layout.
    element.current.addEventListener('pointerdown', () => ground.state.dom.bounds.clear(), { capture: true });
    return () => ground.destroy();
  }, []);
  return { element, api };
}
