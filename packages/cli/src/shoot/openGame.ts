import { messageOf } from "@jgengine/core/internal";
import type { Browser, Page, Request } from "playwright-core";

/** How a game is pictured. */
export interface ShotOptions {
  readonly size: { readonly width: number; readonly height: number };
  readonly graphics: string;
  /** The most seconds for one view. */
  readonly timeout: number;
}

/** One view's picture. `problems` are art that is missing from it. */
export interface Shot {
  readonly png: Buffer;
  readonly metrics: Readonly<Record<string, number>>;
  readonly standIns: readonly string[];
  readonly problems: readonly string[];
}

/** A new world in a page of its own, which is good for one picture. Its methods throw the page's first error. */
export interface OpenGame {
  views(): Promise<string[]>;
  shoot(view: string): Promise<Shot>;
  close(): Promise<void>;
}

/** The shell's warnings of what it cannot draw. Those of sound do not spoil a picture. */
const ART_WARNING = /^JGengine: (?!audio\.|The audio |The sound |\S+ is not heard)/;

/** Opens the page that `serveCapturePage` serves. `?solo` tells a HUD to leave out what needs a host. */
export async function openGame(browser: Browser, url: string, options: ShotOptions): Promise<OpenGame> {
  const context = await browser.newContext({ viewport: options.size, locale: "en-US", timezoneId: "UTC" });
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  const problems = new Set<string>();
  let fail: (error: Error) => void = () => {};
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  failure.catch(() => {});
  const timer = setTimeout(() => {
    fail(
      new Error(
        `It was not ready in ${options.timeout} s. Does the page show GameHost at once? If so, raise --timeout.`,
      ),
    );
  }, 1000 * options.timeout);

  page.on("pageerror", (error) => fail(new Error(`The page failed: ${error.message}`)));
  page.on("crash", () => fail(new Error("The page crashed.")));
  page.on("console", (message) => {
    const [text, source] = [message.text(), message.location().url.replace(url, "/")];
    if (text.startsWith("Failed to load resource")) {
      if (source !== "/favicon.ico") problems.add(`${source}: ${text}`);
    } else if (message.type() === "error") fail(new Error(`The page failed: ${text.replace(/\n\s+at .*/g, "")}`));
    else if (ART_WARNING.test(text)) problems.add(text.replace(ART_WARNING, ""));
  });
  const requests = watchRequests(page);

  /** Calls a method of the shell's `Capture`. */
  async function call<T>(method: string, argument?: string): Promise<T> {
    const answer = await page.evaluate<{ value: T; error?: string }>(`(async () => {
      while (!window.jgengineCapture) await new Promise((resolve) => setTimeout(resolve, 10));
      try { return { value: await jgengineCapture.${method}(${JSON.stringify(argument)}) }; }
      catch (error) { return { error: String(error?.message ?? error) }; }
    })()`);
    if (answer.error !== undefined) throw new Error(answer.error);
    return answer.value;
  }

  /** What has come may ask for more, so it goes on until a round asks for nothing. */
  async function settle(): Promise<void> {
    do await call("settle");
    while (await requests.drain());
  }

  async function shoot(view: string): Promise<Shot> {
    await call("views");
    await call("stage", view);
    await settle();
    await call("play");
    await settle();
    const drawn = await call<Pick<Shot, "metrics" | "standIns">>("draw");
    const png = await page.screenshot({ animations: "disabled" });
    return { ...drawn, png, problems: [...problems] };
  }

  const opening = page
    .addInitScript(`window.jgengineCaptureTier = ${JSON.stringify(options.graphics)}`)
    .then(() => page.goto(`${url}?solo`, { waitUntil: "commit" }));
  opening.catch((error) => fail(new Error(messageOf(error))));
  return {
    views: () => Promise.race([failure, opening.then(() => call<string[]>("views"))]),
    shoot: (view) => Promise.race([failure, opening.then(() => shoot(view))]),
    close() {
      clearTimeout(timer);
      return context.close();
    },
  };
}

/** `drain` waits for a page's requests to end, and tells whether there have been any since it was last called. */
function watchRequests(page: Page): { drain(): Promise<boolean> } {
  const open: Promise<unknown>[] = [];
  const endings = new Map<Request, () => void>();
  const end = (request: Request): void => endings.get(request)?.();
  page.on("request", (request) => {
    // Music streams for as long as it plays.
    if (request.resourceType() !== "media") open.push(new Promise<void>((resolve) => endings.set(request, resolve)));
  });
  page.on("requestfinished", end).on("requestfailed", end);
  return { drain: async () => (await Promise.all(open.splice(0))).length > 0 };
}
