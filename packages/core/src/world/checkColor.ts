/** Gives a colour of the form `#rgb` or `#rrggbb`, and throws with its name otherwise. */
export function checkColor(name: string, color: string): string {
  if (/^#([\da-f]{3}){1,2}$/i.test(color)) return color;
  throw new TypeError(`${name} must be a colour such as "#c9b8a3", not ${JSON.stringify(color)}.`);
}
