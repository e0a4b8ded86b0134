import { type ReactNode, useId } from "react";

interface FieldProps<T> {
  readonly label: string;
  readonly value: T;
  readonly onChange: (value: T) => void;
}

/** A row of radio buttons. `options` has the words for each value. */
export function Choice<T extends string>(props: FieldProps<T> & { options: [T, string][] }): ReactNode {
  const { label, value, onChange, options } = props;
  const name = useId();
  return (
    <div className="jg-choice" role="radiogroup" aria-label={label}>
      {options.map(([option, words]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {words}
        </label>
      ))}
    </div>
  );
}

export function Switch({ label, value, onChange }: FieldProps<boolean>): ReactNode {
  return (
    <label className="jg-field">
      <span>{label}</span>
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
    </label>
  );
}

/** It shows its value as a percentage. */
export function Slider(props: FieldProps<number> & { min: number; max: number; step: number }): ReactNode {
  const { label, onChange, ...range } = props;
  const text = `${Math.round(100 * range.value)}%`;
  return (
    <label className="jg-field">
      <span>{label}</span>
      <input type="range" {...range} aria-valuetext={text} onChange={({ target }) => onChange(Number(target.value))} />
      <b aria-hidden="true">{text}</b>
    </label>
  );
}
