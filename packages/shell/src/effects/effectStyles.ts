/** The look of floating text, health bars and screen effects. */
export const EFFECT_STYLES = `
.jg-float, .jg-health { position: absolute; top: 0; left: 0; }
.jg-float { z-index: 2; color: #fff; font-size: 16px; font-weight: 800; white-space: nowrap; -webkit-text-stroke: 4px #15181fd9; paint-order: stroke fill; }
.jg-float[data-kind=damage] { color: #ffd9a0; font-size: 19px; }
.jg-float[data-kind=crit] { color: #ffb01f; font-size: 27px; }
.jg-float[data-kind=heal] { color: #7df29a; font-size: 19px; }
.jg-float[data-kind=miss] { color: #c3cad4; font-style: italic; }
.jg-health { z-index: 1; width: 40px; height: 5px; overflow: hidden; border: 1.5px solid #15181f; border-radius: 4px; background: #15181fb3; color: #f2b63c; }
.jg-health[data-role=player] { color: #5fdc7a; }
.jg-health:is([data-role=enemy], [data-role=hostile]) { color: #f4524a; }
.jg-health > * { position: absolute; inset: 0; scale: var(--share) 1; transform-origin: left; background: currentColor; }
.jg-health-loss { background: #fff3d6; transition: scale 0.35s 0.15s; }
.jg-has-health .jg-entity-tag { margin-top: -11px; }
.jg-screen-effect { position: absolute; z-index: 3; inset: 0; background: currentColor; }
.jg-screen-effect[data-region=edges] { background: radial-gradient(ellipse at center, transparent 42%, currentColor 105%); }`;
