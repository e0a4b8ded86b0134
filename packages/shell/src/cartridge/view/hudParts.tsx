import { StatBar } from "@jgengine/react";
import type { ComponentProps, CSSProperties, ReactNode } from "react";
import type { CartridgePanels } from "../configTypes.js";

export type PropsOf<K extends keyof CartridgePanels> = ComponentProps<CartridgePanels[K]>;

const TONES = ["danger", "warning", "success", "accent"];

export function formatClock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function Vital({ tone = "accent", width, ...bar }: PropsOf<"Vital">): ReactNode {
  return <StatBar {...bar} color={TONES.includes(tone) ? `var(--jg-${tone})` : tone} style={{ width }} />;
}

export function Xp({ level, xp, xpToNext, width }: PropsOf<"Xp">): ReactNode {
  const bar = xpToNext === null ? { value: 1, max: 1, format: (): string => "Max" } : { value: xp, max: xpToNext };
  return <StatBar label={`Level ${level}`} {...bar} style={{ width }} />;
}

export function Timer({ label, seconds }: PropsOf<"Timer">): ReactNode {
  return (
    <div className="jg-cart-figure" role="timer" aria-label={label}>
      <span>{label}</span> <b>{formatClock(seconds)}</b>
    </div>
  );
}

export function Score({ label, value, digits = 1 }: PropsOf<"Score">): ReactNode {
  return (
    <div className="jg-cart-figure">
      <span>{label}</span> <b>{String(value).padStart(digits, "0")}</b>
    </div>
  );
}

export function AbilityBar({ slots }: PropsOf<"AbilityBar">): ReactNode {
  return (
    <div className="jg-cart-slots">
      {slots.map(({ id, label, level, icon, color, cooldownFraction }) => (
        <div
          key={id}
          role="img"
          aria-label={level > 0 ? `${label}, level ${level}` : `${label}, locked`}
          data-locked={level > 0 ? undefined : ""}
          style={{ color, "--jg-cart-left": cooldownFraction } as CSSProperties}
        >
          {icon}
          {level > 0 && <b>{level}</b>}
        </div>
      ))}
    </div>
  );
}

export function Countdown({ seconds }: PropsOf<"Countdown">): ReactNode {
  return (
    <div className="jg-cart-countdown" role="status">
      <b key={seconds}>{seconds}</b>
    </div>
  );
}
