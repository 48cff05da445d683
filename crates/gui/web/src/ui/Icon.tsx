import type { JSX } from 'preact';

/** Strokes on a grid of 24 by 24. */
const PATHS = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  previous: 'M15 5l-8 7 8 7',
  next: 'M9 5l8 7-8 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  flip: 'M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4',
  undo: 'M8 4L3 9l5 5M3 9h11a5.5 5.5 0 010 11h-4',
  redo: 'M16 4l5 5-5 5M21 9H10a5.5 5.5 0 000 11h4',
  takeBack: 'M12 5l-8 7 8 7M20 5l-8 7 8 7',
  hint: 'M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z',
  bolt: 'M13 3L5 14h6l-1 7 9-11h-6z',
  flag: 'M5 21V4h14l-3 4.5 3 4.5H5',
  plus: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 13l4 4L19 7',
  exclude: 'M12 4a8 8 0 100 16 8 8 0 000-16zM6.5 6.5l11 11',
  settings: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6',
  sun: 'M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M19 19l-1.4-1.4M5 19l1.4-1.4M19 5l-1.4 1.4',
  moon: 'M20 14A8 8 0 1110 4a7 7 0 0010 10z',
  sound: 'M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 010 6M18.5 6a8 8 0 010 12',
  muted: 'M3 9v6h4l5 4V5L7 9zM16 9.5l5 5M21 9.5l-5 5',
  help: 'M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17v.1',
  shield: 'M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5',
  fortress: 'M5 21V4h3.5v3h2V4h3v3h2V4H19v17zM10 21v-4a2 2 0 014 0v4',
  upload: 'M12 16V4M7 9l5-5 5 5M4 20h16',
  download: 'M12 4v12M7 11l5 5 5-5M4 20h16',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  promote: 'M12 20V5M6 11l6-6 6 6',
  mainLine: 'M5 4h14M12 20V9M7 14l5-5 5 5',
  comment: 'M4 5h16v11h-9l-5 4v-4H4z',
  graph: 'M4 4v16h16M8 15l4-6 3 3 5-6',
  search: 'M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L21 21',
  save: 'M6 4h12v17l-6-5-6 5z',
  pin: 'M9 4h6l-1 6 4 4H6l4-4zM12 14v7',
  pointer: 'M6 3v16l4.5-4 3 6 2.5-1.2-3-5.8h6z',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 4l13 8-13 8z',
  board: 'M4 4h16v16H4zM12 4v16M4 12h16',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
