import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Icon, type IconName } from './Icon';

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** Shown on hover. */
  tip?: string;
  kind?: 'primary' | 'danger' | 'quiet';
  disabled?: boolean;
  pressed?: boolean;
  onClick: () => unknown;
}

export function Button({ label, icon, tip, kind, disabled, pressed, onClick }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={kind} title={tip} disabled={disabled} aria-pressed={pressed} onClick={() => onClick()}>
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton(props: ButtonProps & { icon: IconName }): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={props.label}
      aria-pressed={props.pressed}
      title={props.tip ?? props.label}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      <Icon name={props.icon} />
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: [value: T, label: string][];
  onChange: (value: T) => void;
}

/** Radio buttons that look like one strip. */
export function Choice<T>({ label, value, options, onChange }: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <div class="field" role="radiogroup" aria-label={label}>
      <span class="field-label">{label}</span>
      <div class="choice">
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </div>
  );
}

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <label class="field">
      <span class="field-label">{label}</span>
      {children}
    </label>
  );
}

export function NumberField(
  props: FieldProps<number> & { min: number; max: number; fractions?: boolean },
): JSX.Element {
  return (
    <Field label={props.label}>
      <input
        type="number"
        required
        min={props.min}
        max={props.max}
        step={props.fractions ? 'any' : 1}
        defaultValue={props.value}
        onInput={({ currentTarget }) => currentTarget.validity.valid && props.onChange(currentTarget.valueAsNumber)}
      />
    </Field>
  );
}

export function TextField(props: FieldProps<string> & { placeholder?: string }): JSX.Element {
  return (
    <Field label={props.label}>
      <input
        type="text"
        spellcheck={false}
        value={props.value}
        placeholder={props.placeholder}
        onInput={({ currentTarget }) => props.onChange(currentTarget.value)}
      />
    </Field>
  );
}

export function Checkbox({
  label,
  value,
  disabled,
  onChange,
}: FieldProps<boolean> & { disabled?: boolean }): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        disabled={disabled}
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function Problem({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
