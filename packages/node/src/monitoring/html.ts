import { escapeUnit } from "./escapeUnit.js";

/** Text that is known to be HTML. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = string | number | Markup | readonly Markup[];

/** A template in which every value is text, unless it is `Markup`. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: template }, ...parts.map(render)));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === "object") return part.map(render).join("");
  return (
    String(part)
      // These would be invisible, or turn the text around them backwards.
      .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, escapeUnit)
      .replace(/[&<>"']/g, (unit) => `&#${unit.charCodeAt(0)};`)
  );
}
