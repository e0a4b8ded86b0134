import type { DevtoolsControl, TunableInterval } from "@jgengine/core/devtools/devtools";
import { normalizeColor } from "@jgengine/core/internal";
import { type ReactNode, useState } from "react";

const AXES = ["x", "y", "z", "w"];

interface FieldProps {
  readonly control: DevtoolsControl;
  onChange(value: unknown): void;
}

/** The inputs of one control, by its kind. */
export function ControlField({ control, onChange }: FieldProps): ReactNode {
  const { name, kind, value, choices } = control;
  const number = (label: string, part: number, set: (next: number) => void): ReactNode => (
    <NumberField key={label} label={`${name} ${label}`} control={control} value={part} onChange={set} />
  );
  if (choices) {
    const chosen = choices.findIndex((choice) => JSON.stringify(choice.value) === JSON.stringify(value));
    return (
      <select aria-label={name} value={chosen} onChange={({ target }) => onChange(choices[Number(target.value)].value)}>
        {choices.map((choice, index) => (
          <option key={JSON.stringify(choice.value)} value={index}>
            {choice.label ?? (typeof choice.value === "string" ? choice.value : JSON.stringify(choice.value))}
          </option>
        ))}
      </select>
    );
  }
  if (typeof value === "boolean")
    return (
      <input type="checkbox" aria-label={name} checked={value} onChange={({ target }) => onChange(target.checked)} />
    );
  if (typeof value === "number") return <Slider control={control} onChange={onChange} />;
  if (Array.isArray(value))
    return value.map((part, axis) =>
      number(AXES[axis], part, (next) => onChange(value.map((old, at) => (at === axis ? next : old)))),
    );
  if (kind === "interval") {
    const { min, max } = value as TunableInterval;
    return [
      number("min", min, (next) => onChange({ min: Math.min(next, max), max })),
      number("max", max, (next) => onChange({ min, max: Math.max(next, min) })),
    ];
  }
  const text = String(value);
  const color = kind === "color" && normalizeColor(text);
  if (!color)
    return <input type="text" aria-label={name} value={text} onChange={({ target }) => onChange(target.value)} />;
  // A colour input takes six digits only, so an alpha is set beside it.
  const { rgb, alpha } = color;
  return (
    <>
      <input type="color" aria-label={name} value={rgb} onChange={({ target }) => onChange(target.value + alpha)} />
      {alpha && (
        <input
          type="range"
          aria-label={`${name} alpha`}
          max={255}
          value={Number.parseInt(alpha, 16)}
          onChange={({ target }) => onChange(rgb + Number(target.value).toString(16).padStart(2, "0"))}
        />
      )}
      <code>{text}</code>
    </>
  );
}

/** What a number is multiplied by to be shown. */
function scaleOf({ unit }: DevtoolsControl): number {
  return unit === "rad" ? 180 / Math.PI : 1;
}

/** The range and step that are offered, in the units that are shown. Only a control's own `min` and `max` bind. */
function rangeOf(control: DevtoolsControl): { min: number; max: number; step: number } {
  const { kind, initial, min, max, step, integer } = control;
  const scale = scaleOf(control);
  const numbers = (typeof initial === "number" ? [initial] : Object.values(initial as object)) as number[];
  const size = Math.max(...numbers.map(Math.abs)) * scale;
  const reach = kind === "angle" ? Math.max(size, 180) : 4 * size || 1;
  const isSigned = kind === "angle" || Math.min(...numbers) < 0;
  const least = min === undefined ? (isSigned ? -reach : 0) : min * scale;
  const most = max === undefined ? reach : max * scale;
  const fine = 10 ** Math.floor(Math.log10((most - least || 1) / 100));
  return { min: least, max: most, step: step === undefined ? (integer ? 1 : fine) : step * scale };
}

function Slider({ control, onChange }: FieldProps): ReactNode {
  const value = control.value as number;
  const scale = scaleOf(control);
  return (
    <>
      <input
        type="range"
        aria-label={`${control.name} slider`}
        {...rangeOf(control)}
        value={value * scale}
        onChange={({ target }) => onChange(tidy(Number(target.value) / scale))}
      />
      <NumberField label={control.name} control={control} value={value} onChange={onChange} />
      {control.kind === "angle" && "°"}
    </>
  );
}

/** Without the noise of binary fractions, which would be written into the source. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

interface NumberFieldProps {
  readonly label: string;
  readonly control: DevtoolsControl;
  readonly value: number;
  onChange(value: number): void;
}

function NumberField({ label, control, value, onChange }: NumberFieldProps): ReactNode {
  // What is being typed, such as "-" or "0.", stays until the field is left.
  const [draft, setDraft] = useState<string>();
  const scale = scaleOf(control);
  return (
    <input
      type="number"
      aria-label={label}
      step={control.step === undefined && !control.integer ? "any" : rangeOf(control).step}
      value={draft ?? (scale === 1 ? value : Number((value * scale).toFixed(2)))}
      onBlur={() => setDraft(undefined)}
      onChange={({ target }) => {
        setDraft(target.value);
        if (Number.isFinite(target.valueAsNumber)) onChange(tidy(target.valueAsNumber / scale));
      }}
    />
  );
}
