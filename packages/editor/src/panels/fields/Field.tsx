import { messageOf } from "@jgengine/core/internal";
import { type ReactNode, useId, useState } from "react";
import { Problem } from "../Problem.js";
import { DraftInput } from "./DraftInput.js";
import { type FieldSpec, parseNumber, readKey, showNumber, type Update, withMember } from "./fieldSpec.js";

interface FieldProps {
  readonly spec: FieldSpec;
  /** The records that are edited together. A value on which they differ shows as mixed. */
  readonly records: readonly unknown[];
  /** Throws to refuse. `gesture` is the same for all the changes of one slide of a slider or a colour picker. */
  onChange(spec: FieldSpec, update: Update, gesture?: string): void;
}

const MIXED = Symbol("mixed");
const DEGREE = Math.PI / 180;

/** The fields of one or more records. */
export function Fields({ specs, ...rest }: Omit<FieldProps, "spec"> & { specs: readonly FieldSpec[] }): ReactNode {
  return specs.map((spec) => <Field key={spec.key} spec={spec} {...rest} />);
}

/** A labelled control, with the reason beside it when a value is refused. */
export function Field({ spec, records, onChange }: FieldProps): ReactNode {
  const id = useId();
  const [refusal, setRefusal] = useState<{ message: string; over: string }>();
  const [gestures, setGestures] = useState(0);
  const values = records.map((record) => readKey(record, spec.key));
  const value = shared(values);
  // A refusal is forgotten, as its draft is, once the value changes in some other way.
  const over = JSON.stringify([values[0]]);
  const problem = refusal?.over === over ? refusal.message : undefined;
  const setProblem = (message?: string): void => setRefusal(message === undefined ? undefined : { message, over });
  const unit = spec.isAngle ? DEGREE : 1;
  const marks = { "aria-invalid": problem !== undefined, "aria-describedby": problem && `${id}-problem` };
  const common = { ...marks, onDrop: () => setProblem(undefined) };
  const endGesture = (): void => setGestures(gestures + 1);

  function change(update: Update, gesture?: string): boolean {
    try {
      onChange(spec, update, gesture);
      setProblem(undefined);
      return true;
    } catch (error) {
      setProblem(messageOf(error));
      return false;
    }
  }

  /** The props of an input for the whole value. */
  function typed(show: (value: unknown) => string, parse: (text: string) => unknown) {
    return {
      ...common,
      id,
      value: value === MIXED || value === undefined ? "" : show(value),
      placeholder: value === MIXED ? "Mixed" : spec.usual === undefined ? undefined : show(spec.usual),
      onCommit: (text: string) => change(() => (text.trim() === "" && !spec.isRequired ? undefined : parse(text))),
    };
  }

  const show = (number: unknown): string => (typeof number === "number" ? showNumber(number / unit) : "");
  const stepped = (old: unknown, steps: number): number =>
    Number(showNumber(Number(old ?? 0) / unit + steps * (spec.step ?? 1))) * unit;

  function part(name: string, at: number): ReactNode {
    const own = shared(values.map((whole) => readKey(whole ?? spec.usual, spec.keys?.[at] ?? String(at))));
    const set = (update: Update): boolean => change((old) => withMember(spec, old ?? spec.usual, at, update));
    const commit = (text: string): boolean =>
      text.trim() === "" && !spec.isRequired ? change(() => undefined) : set(() => parseNumber(text) * unit);
    return (
      <DraftInput
        key={name}
        {...common}
        id={at === 0 ? id : undefined}
        data-axis={name}
        aria-label={`${spec.label} ${name}`}
        title={name}
        inputMode="decimal"
        value={show(own)}
        placeholder={own === MIXED ? "Mixed" : name}
        onCommit={commit}
        onStep={(steps) => set((old) => stepped(old, steps))}
      />
    );
  }

  const current = value ?? spec.usual;
  const sliding = { onPointerUp: endGesture, onBlur: endGesture };
  const controls: Record<FieldSpec["type"], () => ReactNode> = {
    text: () => (
      <>
        <DraftInput {...typed(String, (text) => text)} list={spec.options && `${id}-list`} />
        {spec.options && <datalist id={`${id}-list`}>{optionsOf(spec.options)}</datalist>}
      </>
    ),
    number: () => (
      <>
        {spec.slider && (
          <input
            type="range"
            aria-label={`${spec.label} slider`}
            min={spec.slider[0]}
            max={spec.slider[1]}
            step={spec.step}
            value={show(current) || spec.slider[0]}
            onChange={({ target }) => change(() => target.valueAsNumber * unit, `${id}${gestures}`)}
            {...sliding}
          />
        )}
        <DraftInput
          {...typed(show, (text) => parseNumber(text) * unit)}
          inputMode="decimal"
          onStep={(steps) => change((old) => stepped(old ?? spec.usual, steps))}
        />
      </>
    ),
    numbers: () => (spec.parts ?? ["X", "Y", "Z"]).map(part),
    color: () => (
      <>
        <input
          type="color"
          aria-label={`${spec.label} picker`}
          value={typeof current === "string" && /^#[\da-f]{6}$/i.test(current) ? current : "#ffffff"}
          onChange={({ target }) => change(() => target.value, `${id}${gestures}`)}
          onBlur={endGesture}
        />
        <DraftInput {...typed(String, (text) => text.trim())} />
      </>
    ),
    choice: () => (
      <select
        id={id}
        {...marks}
        value={typeof current === "string" ? current : ""}
        onChange={({ target }) => change(() => target.value || undefined)}
      >
        {value === MIXED && <option value="" label="Mixed" disabled />}
        {value !== MIXED && !spec.isRequired && spec.usual === undefined && <option value="">(default)</option>}
        {optionsOf([...new Set([...(spec.options ?? []), ...(typeof current === "string" ? [current] : [])])])}
      </select>
    ),
    flag: () => (
      <input
        type="checkbox"
        id={id}
        {...marks}
        checked={current === true}
        ref={(box) => void (box && Object.assign(box, { indeterminate: value === MIXED }))}
        onChange={({ target }) => change(() => (target.checked === (spec.usual ?? false) ? undefined : target.checked))}
      />
    ),
    json: () => <DraftInput {...typed((data) => JSON.stringify(data), JSON.parse)} rows={2} />,
  };

  return (
    <div className="jge-field" title={spec.hint}>
      <label htmlFor={id}>{spec.isAngle ? `${spec.label} (°)` : spec.label}</label>
      <div className="jge-controls">{controls[spec.type]()}</div>
      <Problem id={`${id}-problem`} reason={problem} />
    </div>
  );
}

function shared(values: readonly unknown[]): unknown {
  const text = JSON.stringify(values[0]);
  return values.every((value) => value === values[0] || JSON.stringify(value) === text) ? values[0] : MIXED;
}

function optionsOf(options: readonly string[]): ReactNode {
  return options.map((option) => <option key={option}>{option}</option>);
}
