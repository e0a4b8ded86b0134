import type { Page } from "playwright-core";

/** At a phone's size, upright and on its side: the parts that leave the screen, and the pairs that overlap. */
export async function findOverlaps(
  page: Page,
  selector = ".jg-panel, .jg-touch-stick, .jg-touch-button",
): Promise<string[]> {
  const faults: string[] = [];
  for (const [width, height] of [
    [640, 360],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    faults.push(...(await page.evaluate(measure, selector)).map((fault) => `${width}×${height}: ${fault}`));
  }
  return faults;
}

async function measure(selector) {
  // The touch controls tell the HUD their size a frame after they have it.
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
  const parts = [...document.querySelectorAll(selector)]
    .map((part) => ({
      name: part.dataset.panel ?? part.dataset.action ?? part.className,
      ...part.getBoundingClientRect().toJSON(),
    }))
    .filter(({ width, height }) => width > 0 && height > 0);
  if (parts.length < 2) return [`${selector} finds nothing to compare`];
  return parts.flatMap((a, i) => [
    ...(a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight
      ? [`${a.name} leaves the screen`]
      : []),
    ...parts
      .slice(i + 1)
      .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
      .map((b) => `${a.name} overlaps ${b.name}`),
  ]);
}
