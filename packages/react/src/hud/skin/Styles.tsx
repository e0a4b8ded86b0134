import type { ReactNode } from "react";
import { deriveJgTheme } from "./deriveJgTheme.js";

const VARIABLES = Object.entries(deriveJgTheme()).map(([name, value]) => `${name}: ${value};`);

const BASE = `
:root, :host { ${VARIABLES.join(" ")} --jg-gap: 10px; --jg-font-size: 15px; --jg-motion: 1; }
@media (prefers-reduced-motion: reduce) { :root, :host { --jg-motion: 0; } }
.jg-skin { display: contents; }
.jg-skin[data-reduced-motion] { --jg-motion: 0; }
.jg-part { color: var(--jg-text); color-scheme: var(--jg-scheme); accent-color: var(--jg-accent); font: var(--jg-font-size) / 1.35 var(--jg-font); font-variant-numeric: tabular-nums; -webkit-tap-highlight-color: transparent; }
.jg-part .jg-part { font: inherit; }
.jg-part, .jg-part * { box-sizing: border-box; }
.jg-part :focus-visible, .jg-part [data-pad] :focus, .jg-button:focus-visible { outline: 2px solid var(--jg-text); outline-offset: 2px; }
.jg-part :where(h1, h2, h3) { margin: 0; font-family: var(--jg-font-display); font-size: 1.15em; line-height: 1.2; }
.jg-part kbd { padding: 1px 6px; border: 1px solid var(--jg-border); border-bottom-width: 2px; border-radius: 5px; background: var(--jg-raised); color: var(--jg-text); font: inherit; font-size: 0.85em; font-weight: 700; white-space: nowrap; }
.jg-button { display: inline-flex; align-items: center; justify-content: center; gap: 6px; min-width: 36px; min-height: 36px; padding: 4px 14px; border: 1px solid var(--jg-border); border-radius: calc(var(--jg-radius) * 0.7); background: var(--jg-raised); color: var(--jg-text); font: inherit; font-weight: 600; cursor: pointer; touch-action: manipulation; transition: border-color calc(var(--jg-motion) * 120ms); }
.jg-button:active { border-color: var(--jg-accent); }
@media (hover: hover) { .jg-button:hover { border-color: var(--jg-accent); } }
.jg-button:disabled { opacity: 0.5; border-color: var(--jg-border); cursor: default; }
.jg-primary { border-color: var(--jg-accent); background: var(--jg-accent); color: var(--jg-on-accent); }
.jg-icon { padding: 0; }
.jg-icon svg { width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; }
@media (pointer: coarse) { .jg-button { min-width: 44px; min-height: 44px; } }
.jg-unseen { position: absolute; width: 1px; height: 1px; margin: -1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
@keyframes jg-appear { from { opacity: 0; translate: 0 8px; } }`;

/** Puts a part's rules in the page's head, once. They are in a cascade layer, so any rule of the game's overrides them. */
export function Styles({ name, css }: { readonly name: string; readonly css: string }): ReactNode {
  return (
    <>
      <style href="jgengine-base" precedence="jgengine">{`@layer jgengine {${BASE}}`}</style>
      <style href={`jgengine-${name}`} precedence="jgengine">{`@layer jgengine {${css}}`}</style>
    </>
  );
}
