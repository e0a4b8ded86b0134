export const INVENTORY_STYLES = `
.jg-inventory { position: relative; width: calc(var(--jg-columns) * (var(--jg-slot-size, 3.3em) + 4px)); max-width: 100%; }
.jg-inventory table { width: 100%; border-spacing: 0; table-layout: fixed; }
.jg-inventory td { padding: 2px; }
.jg-slot { position: relative; display: block; width: 100%; aspect-ratio: 1; padding: 0; border: 1px solid var(--jg-border); border-radius: calc(var(--jg-radius) * 0.65); background: var(--jg-raised); color: inherit; font: inherit; cursor: pointer; user-select: none; -webkit-user-select: none; }
.jg-slot[data-draggable] { cursor: grab; touch-action: none; }
.jg-slot:hover { border-color: var(--jg-text-dim); }
.jg-slot:focus-visible { z-index: 1; }
.jg-slot[aria-pressed=true] { border-color: var(--jg-accent); box-shadow: 0 0 0 1px var(--jg-accent), inset 0 0 12px -4px var(--jg-accent); }
.jg-stack { position: absolute; inset: 0; display: grid; place-items: center; overflow: hidden; border-radius: inherit; font-size: 1.5em; line-height: 1; pointer-events: none; }
.jg-stack[data-dragged] { z-index: 5; background: var(--jg-raised); box-shadow: 0 0 0 1px var(--jg-accent), 0 6px 18px #0008; }
.jg-stack :where(img, svg) { width: 68%; height: 68%; object-fit: contain; }
.jg-stack-name { max-width: 92%; overflow: hidden; font-size: 0.48em; font-weight: 600; line-height: 1.2; white-space: nowrap; text-overflow: ellipsis; }
.jg-stack-count { position: absolute; right: 2px; bottom: 2px; padding: 1px 2px; border-radius: 4px; background: var(--jg-raised); font-size: 0.5em; }
.jg-inventory-refusal { margin: 0 2px; color: var(--jg-danger); font-size: 0.87em; }`;
