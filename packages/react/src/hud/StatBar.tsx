import { checkNumber } from "@jgengine/core/internal";
import type { CSSProperties, ReactNode } from "react";
import { useGameStore } from "../hooks.js";
import { Styles } from "./skin/Styles.js";

/** How a bar looks. */
export interface StatBarLook {
  /** Any CSS colour, such as `"var(--jg-danger)"`. Defaults to the accent. */
  readonly color?: string;
  /** Words the numbers, as `"7 / 10"` by default. With null only screen readers get them. */
  readonly format?: ((value: number, max: number) => string) | null;
  readonly className?: string;
  readonly style?: CSSProperties;
}

/** Numbers to show. */
export interface StatBarValue extends StatBarLook {
  readonly label: string;
  readonly value: number;
  readonly max: number;
  readonly min?: number;
  readonly stat?: never;
}

/** A stat to follow. */
export interface StatBarStat extends StatBarLook {
  readonly stat: string;
  /** Defaults to the local player's avatar. */
  readonly entityId?: string;
  /** Defaults to the stat's name. */
  readonly label?: string;
}

/** What `StatBar` takes. */
export type StatBarProps = StatBarValue | StatBarStat;

const CSS = `
.jg-bar { display: grid; grid-template-columns: 1fr auto; gap: 3px 12px; width: var(--jg-bar-width, 12em); min-width: 100%; max-width: 100%; }
.jg-bar-label { overflow: hidden; color: var(--jg-text-dim); font-size: 0.87em; font-weight: 600; white-space: nowrap; text-overflow: ellipsis; }
.jg-bar-value { font-size: 0.87em; font-weight: 700; white-space: nowrap; }
.jg-bar-track { grid-column: 1 / 3; height: var(--jg-bar-height, 10px); overflow: hidden; border-radius: calc(var(--jg-radius) / 2); background: var(--jg-border); }
.jg-bar-fill { height: 100%; border-radius: inherit; background: linear-gradient(#fff3, #0001) var(--jg-accent); transition: width calc(var(--jg-motion) * 180ms) ease-out; }
@media (forced-colors: active) { .jg-bar-track { border: 1px solid; } .jg-bar-fill { border-top: 10px solid Highlight; } }`;

/**
 * A labelled meter of the numbers given, or of an entity's stat. While the entity has no such stat, it shows nothing.
 * @capability Show a bar of health, mana or experience
 */
export function StatBar(props: StatBarProps): ReactNode {
  return props.stat === undefined ? <Bar {...props} /> : <EntityBar {...props} />;
}

function EntityBar({ stat, entityId, label = stat, ...look }: StatBarStat): ReactNode {
  const pool = useGameStore((ctx) => ctx.scene.entity.stats.get(entityId ?? ctx.player.userId, stat));
  return pool && <Bar {...look} label={label} value={pool.current} min={pool.min} max={pool.max} />;
}

function Bar({ label, value, max, min = 0, color, format = outOf, className, style }: StatBarValue): ReactNode {
  for (const [name, n] of Object.entries({ value, max, min })) checkNumber(`StatBar's ${name}`, n);
  const shown = Math.max(min, Math.min(value, max));
  const text = (format ?? outOf)(value, max);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a <meter> holds no label, and browsers do not style it alike
    <div
      className={`jg-part jg-bar ${className ?? ""}`}
      style={style}
      role="meter"
      aria-label={label}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={shown}
      aria-valuetext={text}
    >
      <Styles name="bar" css={CSS} />
      <span className="jg-bar-label">{label}</span>
      <span className="jg-bar-value">{format && text}</span>
      <div className="jg-bar-track">
        <div
          className="jg-bar-fill"
          style={{ width: `${max > min ? (100 * (shown - min)) / (max - min) : 0}%`, backgroundColor: color }}
        />
      </div>
    </div>
  );
}

/** Rounded up, so that whoever is alive does not read 0. */
function outOf(value: number, max: number): string {
  return `${Math.ceil(value)} / ${Math.ceil(max)}`;
}
