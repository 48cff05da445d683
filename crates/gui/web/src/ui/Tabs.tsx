import type { ComponentChildren, JSX } from 'preact';

interface Props<T> {
  label: string;
  names: readonly T[];
  chosen: T;
  onChoose: (name: T) => void;
  children: ComponentChildren;
}

export function Tabs<T extends string>({ label, names, chosen, onChoose, children }: Props<T>): JSX.Element {
  return (
    <section class="card tabs">
      <div role="tablist" aria-label={label}>
        {names.map((name) => (
          <button key={name} role="tab" aria-selected={name === chosen} onClick={() => onChoose(name)}>
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={chosen}>
        {children}
      </div>
    </section>
  );
}
